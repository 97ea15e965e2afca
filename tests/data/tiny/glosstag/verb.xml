<wordnet>
<synset ofs="01140794" pos="v"><gloss><wf><id sk="bank%1:17:01::"/>bank</wf></gloss></synset>
</wordnet>
