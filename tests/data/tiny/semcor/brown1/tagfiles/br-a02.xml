<contextfile><context>
<s><wf cmd="ignore" pos="DT">The</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::">bank</wf><wf cmd="tag">approved</wf><wf cmd="ignore" pos="DT">the</wf><wf cmd="tag">loan</wf><punc>.</punc></s>
<s><wf cmd="ignore" pos="DT">The</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::">bank</wf><wf cmd="tag">raised</wf><wf cmd="tag">interest</wf><wf cmd="ignore" pos="DT">on</wf><wf cmd="ignore" pos="DT">the</wf><wf cmd="tag">loan</wf><punc>.</punc></s>
<s><wf cmd="ignore" pos="DT">A</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::">bank</wf><wf cmd="tag">lends</wf><wf cmd="tag">money</wf><punc>.</punc></s>
<s><wf cmd="ignore" pos="DT">The</wf><wf cmd="done" pos="NN" lemma="bank" lexsn="1:14:00::">bank</wf><wf cmd="tag">approved</wf><wf cmd="ignore" pos="DT">a</wf><wf cmd="tag">mortgage</wf><punc>.</punc></s>
</context></contextfile>
