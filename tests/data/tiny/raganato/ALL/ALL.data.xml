<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en">
<text id="d0"><sentence><wf>A</wf><wf>heron</wf><wf>stood</wf><wf>on</wf><wf>the</wf><instance id="semeval2007.d0.t0" lemma="bank" pos="NOUN">bank</instance><wf>of</wf><wf>the</wf><wf>stream</wf><wf>.</wf></sentence></text>
<text id="d1"><sentence><wf>The</wf><instance id="semeval2007.d1.t0" lemma="bank" pos="NOUN">bank</instance><wf>refused</wf><wf>the</wf><wf>loan</wf><wf>.</wf></sentence></text>
</corpus>
