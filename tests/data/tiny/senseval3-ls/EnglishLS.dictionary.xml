<lexelt item="bank.n">
<sense id="bank%1:17:01::" synset="bank" gloss="(the edge of a river; "a grassy bank")"/>
<sense id="bank%1:14:00::" synset="bank" gloss="a firm that lends money."/>
</lexelt>
