<contextfile><context>
<s><wf cmd="tag">Water</wf><wf cmd="tag">flooded</wf><wf cmd="ignore" pos="DT">the</wf><wf cmd="tag">grassy</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:17:01::">bank</wf><wf cmd="ignore" pos="DT">of</wf><wf cmd="ignore" pos="DT">the</wf><wf cmd="tag">river</wf><punc>.</punc></s>
<s><wf cmd="ignore" pos="DT">The</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::">bank</wf><wf cmd="tag">keeps</wf><wf cmd="ignore" pos="DT">the</wf><wf cmd="tag">money</wf><punc>.</punc></s>
</context></contextfile>
