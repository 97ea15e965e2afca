<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
  <Lexicon id="oewn" label="A tiny stand-in" language="en" email="" license="MIT" version="2024">
    <LexicalEntry id="oewn-bank-n">
      <Lemma writtenForm="bank" partOfSpeech="n"/>
      <Sense id="oewn-bank-n-1" synset="oewn-1-n"/>
    </LexicalEntry>
    <Synset id="oewn-1-n" ili="i85041" partOfSpeech="n">
      <Definition>the land beside a river</Definition>
    </Synset>
  </Lexicon>
  <Lexicon id="omw-es" label="A tiny stand-in" language="es" email="" license="MIT" version="1.4">
    <LexicalEntry id="omw-es-orilla-n">
      <Lemma writtenForm="orilla" partOfSpeech="n"/>
      <Sense id="omw-es-orilla-n-1" synset="omw-es-1-n"/>
    </LexicalEntry>
    <Synset id="omw-es-1-n" ili="i85041" partOfSpeech="n"/>
  </Lexicon>
</LexicalResource>
