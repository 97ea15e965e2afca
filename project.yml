title: spacy-wsd
description: >
  Builds, trains and evaluates the systems of spacy-wsd. docs/workflows.md describes each workflow.

vars:
  tagger: en_core_web_sm
  # A folder of .txt files. Where it does not exist, SemCor's own text stands in.
  text: assets/text
  # The pipeline that `evaluate` scores: a saved one, or `wsd_knn` for the bundled model.
  pipeline: training/default
  sample: assets/senseval3-ls
  words: 2000000
  gloss_step: 1
  benchmark_words: 30000

directories: [assets, metrics, packages, training]

# `spacy project assets` downloads each `url` to `dest`. The first command of a workflow unpacks
# `files` into assets/`folder`, and checks the SHA-256 of those files, joined in order.
assets:
  - description: "WordNet 3.0"
    dest: assets/downloads/wordnet.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip
    folder: wordnet
    files: ["data.*", "index.sense", "*.exc", "lexnames", "LICENSE"]
    sha256: f4a40949b4fdb59aaf06d00edf9daad909662e5f1327cc3feebb2d85bd78c6a9
  - description: "SemCor 3.0"
    dest: assets/downloads/semcor.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/semcor.zip
    folder: semcor
    files: ["brown*/tagfiles/*.xml"]
    sha256: 09759027f5e91978ba72509db2ef2b2baae30e880d7549225811b898af02cf17
  - description: "The all-words test sets of Raganato, Camacho-Collados and Navigli"
    dest: assets/downloads/raganato.zip
    url: https://codeload.github.com/HSLCY/GlossBERT/zip/64d282d5bae75064fc1a0b35fae8b250538411ec
    folder: raganato
    within: Evaluation_Datasets
    files: ["ALL/ALL.data.xml", "ALL/ALL.gold.key.txt", "semeval2007/semeval2007.data.xml", "semeval2007/semeval2007.gold.key.txt"]
    sha256: fb29c4f70159032ec891797b41e93967fa0c9e41336d0438e70151fe5dadf4e2
  - description: "Princeton's sense-tagged glosses: verbs"
    dest: assets/glosstag/verb.xml.gz
    url: https://raw.githubusercontent.com/cltl/pwgc/91baa54a52e75050efd2e2cc10ffb288531e07fb/pwgc/merged/verb.xml.gz
    folder: glosstag
    files: ["verb.xml.gz"]
    sha256: 9903f0cfe72cac2d4a444de79d20908afe45448876f7933ee5ac30e646808a83
  - description: "Princeton's sense-tagged glosses: adverbs"
    dest: assets/glosstag/adv.xml.gz
    url: https://raw.githubusercontent.com/cltl/pwgc/91baa54a52e75050efd2e2cc10ffb288531e07fb/pwgc/merged/adv.xml.gz
    folder: glosstag
    files: ["adv.xml.gz"]
    sha256: 89658a168a802d1af43e315ea1d33ba10a122ae1223b62cff888a99de15daa7d
  - description: "Open English WordNet, 2025 edition"
    dest: assets/downloads/oewn.zip
    url: https://codeload.github.com/globalwordnet/english-wordnet/zip/dc343f2683279ecbb13fab4e2fd778d7b162d287
    extra: true
    folder: oewn
    files: ["src/yaml/*.*.yaml", "src/yaml/entries-*.yaml"]
    sha256: 308800a4b19f4e423ad93864f9a73a83a61e1f2220913f642dea41f91a52ff97
  - description: "The Senseval-3 English lexical sample"
    dest: assets/downloads/senseval3-ls.zip
    url: https://codeload.github.com/astory/cs4740_3/zip/21e2e43d3137c6266b695460bd5ef5992013f921
    extra: true
    folder: senseval3-ls
    files: ["EnglishLS.dictionary.xml", "EnglishLS.test", "EnglishLS.test.key", "senseval2_format-subtrain/*.pos"]
    sha256: 8cc11b433fe7a969ccf2325c34baf9f772e2c02079a8857300d5d499de7fa4d4
  - description: "WordNet Domains 3.2"
    dest: assets/wordnet-domains/wn-domains-3.2-20070223
    url: https://raw.githubusercontent.com/rubenIzquierdo/semantic_class_manager/b196ba8a7840f13a3c9711d0e4d03cb8eb2737a4/resources/wn-domains-3.2/wn-domains-3.2-20070223
    extra: true
    folder: wordnet-domains
    files: ["wn-domains-3.2-20070223"]
    sha256: 091dee4be7c85a20c35d9ad7632b1fe4ab26d305f4173626d89afe12b99cfa4c
  - description: "From WordNet 2.0's offsets to interlingual ids"
    dest: assets/wordnet-domains/ili-map-pwn20.tab
    url: https://raw.githubusercontent.com/globalwordnet/cili/dfc99e15e11e5b20e143f29386220d7b69805628/older-wn-mappings/ili-map-pwn20.tab
    extra: true
    folder: wordnet-domains
    files: ["ili-map-pwn20.tab"]
    sha256: c140a31f82934694b4b793f070a0ee013eb564f04b565eb999da5235e37fa183
  - description: "The English relations of the Multilingual Central Repository 3.0"
    dest: assets/downloads/mcr.zip
    url: https://codeload.github.com/PabloVelascoCrespo/MCR_to_Prolog/zip/1addb59e3d9f18c794555d22a2efba263e6588a3
    extra: true
    folder: mcr
    within: eng/PrologCSV
    # All but the words and glosses: wn_g.csv, wn_rgloss.csv and wn_s.csv.
    files: ["wn_[a-fh-q]*.csv", "wn_r[et]*.csv", "wn_s[aiu]*.csv", "wn_[t-z]*.csv"]
    sha256: 8882bee0f4dbb1c6033cdeb9ac7983a4953a7d3ed6d030374401a947cbeb3ca9

workflows:
  all: [inventory, train, evaluate]
  distil: [teacher, label, student]
  all-words: [all-words-data, sma, all-words-train, all-words-tune, all-words-evaluate, stack]
  lexical-sample: [sample-data, sma, sample-tune, sample-evaluate, sample-glossary]
  unsupervised: [sample-data, phrases, gloss-relations, compare]

commands:
  - name: inventory
    help: Compile WordNet, our senses and their meanings into the form that the package bundles
    script:
      - python -m spacy_wsd project assets wordnet
      - python -m spacy_wsd project inventory --wordnet assets/wordnet -o training/wordnet

  - name: oewn
    help: Compile what Open English WordNet adds too
    script:
      - python -m spacy_wsd project assets oewn
      - python -m spacy_wsd project inventory --oewn assets/oewn -o training/wordnet

  - name: train
    help: Train the small encoder on gold data, or resume; export it, and assemble a pipeline around it
    script:
      - python -m spacy_wsd project assets semcor raganato glosstag
      - python -m spacy_wsd project train configs/train_encoder.cfg --set paths.text=${vars.text}
      - python -m spacy_wsd project export configs/train_encoder.cfg -o training/model
      - python -m spacy assemble configs/default.cfg training/default --paths.model training/model

  - name: evaluate
    help: Score a pipeline by test set and part of speech, beside the first sense
    script:
      - python -m spacy_wsd project assets raganato
      - python -m spacy_wsd evaluate assets/raganato/ALL -p ${vars.pipeline} -p wsd_first_sense --output metrics/all.json
      - python -m spacy_wsd evaluate assets/raganato/ALL -p ${vars.pipeline} --plain --output metrics/plain.json

  - name: package
    help: Make an installable package of the pipeline
    script:
      - python -m spacy package ${vars.pipeline} packages --name wsd --force

  - name: teacher
    help: Train a larger encoder, and assemble a pipeline around it
    script:
      - python -m spacy_wsd project assets semcor raganato glosstag
      - python -m spacy_wsd project train configs/train_teacher.cfg --set paths.text=${vars.text}
      - python -m spacy_wsd project export configs/train_teacher.cfg -o training/teacher-model
      - python -m spacy assemble configs/teacher.cfg training/teacher-pipeline

  - name: label
    help: Let the teacher label plain text, and the unlabelled words of the gold data
    script:
      - python -m spacy_wsd project label configs/train_teacher.cfg --words ${vars.words} --set paths.text=${vars.text}

  - name: student
    help: Narrow the small encoder, and train it on the teacher's labels and the gold data
    script:
      - python -m spacy_wsd project train configs/train_student.cfg --set paths.text=${vars.text}
      - python -m spacy_wsd project export configs/train_student.cfg -o training/student-model
      - python -m spacy assemble configs/default.cfg training/student-pipeline --paths.model training/student-model

  - name: sma
    help: Decompose plain text for the space `sma`
    script:
      - python -m spacy_wsd project assets semcor
      - python -m spacy_wsd project fit-sma ${vars.text} -o training/sma --otherwise assets/semcor
    outputs: [training/sma]

  - name: all-words-data
    help: Tag and parse SemCor and the test sets
    script:
      - python -m spacy_wsd project assets semcor raganato wordnet-domains
      - python -m spacy_wsd project tag assets/semcor -o training/corpus/semcor.spacy --part train --tagger ${vars.tagger}
      - python -m spacy_wsd project tag assets/semcor -o training/corpus/held-out.spacy --part held_out --tagger ${vars.tagger}
      - python -m spacy_wsd project tag assets/raganato/ALL -o training/corpus/all.spacy --tagger ${vars.tagger}
    outputs: [training/corpus/semcor.spacy, training/corpus/held-out.spacy, training/corpus/all.spacy]

  - name: all-words-train
    help: Learn the ten spaces from SemCor
    script:
      - python -m spacy assemble configs/all_words.cfg training/all-words-untuned --paths.tagger ${vars.tagger}

  - name: all-words-tune
    help: Choose k, p and the combination on held-out SemCor
    script:
      - python -m spacy_wsd project tune training/all-words-untuned training/corpus/held-out.spacy --held-out -o training/all-words --metrics metrics/all-words-tuning.json

  - name: all-words-evaluate
    help: Score every space and combination on the all-words test sets
    script:
      - python -m spacy_wsd project spaces training/all-words training/corpus/all.spacy --metrics metrics/all-words.json

  - name: stack
    help: Learn the stacked kNN from the SemCor that `all-words-data` tagged
    script:
      - python -m spacy assemble configs/stack.cfg training/stack --paths.tagger ${vars.tagger}

  - name: sample-data
    help: Convert the lexical sample's dictionary, and tag and parse its texts
    script:
      - python -m spacy_wsd project assets senseval3-ls wordnet-domains
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml -o training/corpus/senses.jsonl
      - python -m spacy_wsd project tag ${vars.sample}/senseval2_format-subtrain -o training/corpus/sample-train.spacy --inventory training/corpus/senses.jsonl --tagger ${vars.tagger}
      - python -m spacy_wsd project tag ${vars.sample}/EnglishLS.test --key ${vars.sample}/EnglishLS.test.key -o training/corpus/sample-test.spacy --inventory training/corpus/senses.jsonl --tagger ${vars.tagger}
    outputs: [training/corpus/senses.jsonl, training/corpus/sample-train.spacy, training/corpus/sample-test.spacy]

  - name: sample-tune
    help: Learn and tune the ten spaces by cross-validation, without and with `context`
    script:
      - python -m spacy_wsd project tune configs/lexical_sample.cfg training/corpus/sample-train.spacy -o training/sample --metrics metrics/sample-tuning.json
      - python -m spacy_wsd project tune configs/lexical_sample_context.cfg training/corpus/sample-train.spacy -o training/sample-context --metrics metrics/sample-context-tuning.json

  - name: sample-evaluate
    help: Score every space and combination, and write the answers in Senseval's format
    script:
      - python -m spacy_wsd project spaces training/sample training/corpus/sample-test.spacy --metrics metrics/sample.json
      - python -m spacy_wsd project spaces training/sample-context training/corpus/sample-test.spacy --metrics metrics/sample-context.json
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy -p training/sample --answers metrics/sample.answers

  - name: sample-glossary
    help: Score the lexical sample as a glossary, with no examples, three a sense, and all
    script:
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml --examples ${vars.sample}/senseval2_format-subtrain --most 0 -o training/corpus/glossary-0.jsonl
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-0.jsonl --output metrics/glossary-0.json
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml --examples ${vars.sample}/senseval2_format-subtrain --most 3 -o training/corpus/glossary-3.jsonl
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-3.jsonl --output metrics/glossary-3.json
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml --examples ${vars.sample}/senseval2_format-subtrain -o training/corpus/glossary-all.jsonl
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-all.jsonl --output metrics/glossary-all.json

  - name: phrases
    help: Count the phrases of plain text for `wsd_relatives`
    script:
      - python -m spacy_wsd project assets semcor
      - python -m spacy_wsd project index-phrases ${vars.text} -o training/phrases --otherwise assets/semcor
    outputs: [training/phrases]

  - name: tag-glosses
    help: Make gloss relations by tagging WordNet's glosses with the bundled model
    script:
      - python -m spacy_wsd project tag-glosses -o training/tagged-glosses --step ${vars.gloss_step}

  - name: gloss-relations
    help: Put Princeton's gloss tags in the place of the model's, where there are any
    script:
      - python -m spacy_wsd project assets glosstag
      - python -m spacy_wsd project merge-glosstag assets/glosstag -o training/gloss-relations

  - name: compare
    help: The four comparisons of UBC-UMB
    script:
      - python -m spacy_wsd project assets semcor raganato mcr wordnet-domains
      - python -m spacy_wsd project compare configs/comparison.cfg assets/semcor assets/raganato/semeval2007 training/corpus/sample-train.spacy training/corpus/sample-test.spacy --metrics metrics/comparison.json

  - name: benchmark
    help: Time every system on one core
    script:
      - python -m spacy_wsd project assets raganato
      - python -m spacy_wsd project benchmark ${vars.text} --words ${vars.benchmark_words} --gold assets/raganato/ALL --metrics metrics/benchmark.json --plot metrics/benchmark.png
