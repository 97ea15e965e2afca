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
  gloss_encoder: intfloat/e5-base-v2
  gloss_step: 1
  benchmark_words: 30000
  # What `adapt` learns from: a folder of answered sheets, JSON Lines, CSV or a DocBin.
  labels: sheets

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
  - description: "Text to label: news, 2013–16"
    dest: assets/downloads/onestop.zip
    url: https://codeload.github.com/nishkalavallabhi/OneStopEnglishCorpus/zip/37f8db3945cd2f3cc0caafe45674147b224349be
    folder: sources/onestop
    files: ["Texts-SeparatedByReadingLevel/Adv-Txt/*.txt"]
    sha256: 06afa9b23cb1bc57ed1899f6568092309d58317c56ccc7d12f4e75d9bcc9c30f
  - description: "Text to label: encyclopedia"
    dest: assets/sources/wiki-split/test.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/wiki-split/80f5bddf42d1a68201b7b107ee4b8d86d82e9fde/test.tsv
    folder: sources/wiki-split
    files: ["test.tsv"]
    sha256: 88c3eff253f7ff3fcce9370bb54f750bc35f646c1b6d2a45df2b993c96670f7f
  - description: "Text to label: encyclopedia"
    dest: assets/sources/wiki-split/tune.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/wiki-split/80f5bddf42d1a68201b7b107ee4b8d86d82e9fde/tune.tsv
    folder: sources/wiki-split
    files: ["tune.tsv"]
    sha256: 67118f483438fc9f0ba12e63dc37f0eeff8bbad1873157509ced7e3e46582312
  - description: "Text to label: encyclopedia"
    dest: assets/sources/wiki-split/validation.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/wiki-split/80f5bddf42d1a68201b7b107ee4b8d86d82e9fde/validation.tsv
    folder: sources/wiki-split
    files: ["validation.tsv"]
    sha256: 63931ff45b7d95d60480bdcd466d69894fc02a0ec975cab8d0955e9b8cceb922
  - description: "Text to label: textbook"
    dest: assets/downloads/economics.zip
    url: https://codeload.github.com/philschatz/economics-book/zip/d3f319e7a162fecf1c15c07cd9bf31e6a48e1877
    folder: sources/economics
    files: ["contents/*.md"]
    sha256: 68e5c61e3a0e0f66281e5b7d9f5be204e0e232a34c000d7749f5456aeec0ae4c
  - description: "Text to label: textbook"
    dest: assets/downloads/psychology.zip
    url: https://codeload.github.com/philschatz/psychology-book/zip/aa152d641e2ad5d7f1eccb74a1e9a9b7bf915b9f
    folder: sources/psychology
    files: ["contents/*.md"]
    sha256: c6c7104ec18f90348f35d5943c1bf76876566d52d9f0054b51f4464ca4e15a17
  - description: "Text to label: textbook"
    dest: assets/downloads/biology-concepts.zip
    url: https://codeload.github.com/philschatz/biology-concepts-book/zip/beab455e3b5573c027a24053fddb49e879fe0e5d
    folder: sources/biology-concepts
    files: ["contents/*.md"]
    sha256: 47c1b377bd73fd258fdd4c3d76722f0478773140ade8d51dfc855068906fe322
  - description: "Text to label: conversation, blogs, letters, fiction, film scripts"
    dest: assets/downloads/masc.zip
    url: https://codeload.github.com/google-research-datasets/word_sense_disambigation_corpora/zip/894bf257296d1994df55c17fde0b09192644c74f
    folder: sources/masc
    files: ["masc/spoken/face-to-face/*.xml", "masc/spoken/telephone/*.xml", "masc/written/blog/*.xml", "masc/written/ficlets/*.xml", "masc/written/fiction/*.xml", "masc/written/letters/*.xml", "masc/written/movie-script/*.xml"]
    sha256: 582c4db465e45c4db83a44ce959bb6b7f50da9639a20f23bdbe84424e72b6a63
  - description: "Text to label: chat"
    dest: assets/sources/topical-chat/conversations/valid_freq.json
    url: https://raw.githubusercontent.com/alexa/Topical-Chat/7c939229cbcf6f55f6977b341a5a2f2fe982d53f/conversations/valid_freq.json
    folder: sources/topical-chat
    files: ["conversations/valid_freq.json"]
    sha256: d14e8bde94fa5556d4aad8fd3fb666df674e4fef8b4193c8c3c06c72822a366b
  - description: "Text to label: reviews"
    dest: assets/sources/dstc11-reviews/data/knowledge.json
    url: https://raw.githubusercontent.com/alexa/dstc11-track5/1419e96d613870703399309c46c7e33cba558199/data/knowledge.json
    folder: sources/dstc11-reviews
    files: ["data/knowledge.json"]
    sha256: a7e024a7d249b75f79fe85aed073cd79648b965ff30166fec420288703f38b99
  - description: "Text to label: search queries"
    dest: assets/sources/nq-open/nq_open/NQ-open.dev.jsonl
    url: https://raw.githubusercontent.com/google-research-datasets/natural-questions/fb26a3073b1fe636c97302890a27b491d6530130/nq_open/NQ-open.dev.jsonl
    folder: sources/nq-open
    files: ["nq_open/NQ-open.dev.jsonl"]
    sha256: f15567f38099f3615f5b8a685c0aef449c11ad90d3da3735e8d1b98115b40616
  - description: "Text to label: search queries"
    dest: assets/sources/nq-open/nq_open/NQ-open.efficientqa.dev.1.1.jsonl
    url: https://raw.githubusercontent.com/google-research-datasets/natural-questions/fb26a3073b1fe636c97302890a27b491d6530130/nq_open/NQ-open.efficientqa.dev.1.1.jsonl
    folder: sources/nq-open
    files: ["nq_open/NQ-open.efficientqa.dev.1.1.jsonl"]
    sha256: 0ad45e2fa9fd32d10b3cf08c63e6d22f97ba1a0ce44ea98040f4c18bce7e268d
  - description: "Text to label: search queries"
    dest: assets/sources/nq-open/nq_open/NQ-open.efficientqa.test.1.1.jsonl
    url: https://raw.githubusercontent.com/google-research-datasets/natural-questions/fb26a3073b1fe636c97302890a27b491d6530130/nq_open/NQ-open.efficientqa.test.1.1.jsonl
    folder: sources/nq-open
    files: ["nq_open/NQ-open.efficientqa.test.1.1.jsonl"]
    sha256: c37b3cb2069632dfef219fa770d7910ac77ff6d12a08e8f3d5f058b388aca8a6
  - description: "Text to label: support questions"
    dest: assets/sources/banking77/banking_data/train.csv
    url: https://raw.githubusercontent.com/PolyAI-LDN/task-specific-datasets/57ec275d8078af65b7731c2a98be812d844a6d6b/banking_data/train.csv
    folder: sources/banking77
    files: ["banking_data/train.csv"]
    sha256: b06e26ac675513959a63135f11b94ea7786ed02da65db93a5650d8838cbc664b
  - description: "Text to label: software manual"
    dest: assets/downloads/wsl-docs.zip
    url: https://codeload.github.com/MicrosoftDocs/WSL/zip/8842def77a852af26318b9ebec78063a94b068ed
    folder: sources/wsl-docs
    files: ["WSL/*.md", "WSL/setup/*.md", "WSL/tutorials/*.md"]
    sha256: d9230a05653427f2c203dd56ec2f0d39f56d97395620187dac69578609271d3a
  - description: "Text to label: legal terms"
    dest: assets/downloads/site-policy.zip
    url: https://codeload.github.com/github/site-policy/zip/12992597c5d9d8cfc006693c54b9609d9993bc99
    folder: sources/site-policy
    files: ["Policies/*/*.md"]
    sha256: fa502fb9e0889f187961174e796f232658cb39e7c78c15e32f243e146b124c54
  - description: "Text to label: financial reports"
    dest: assets/sources/tat-qa/dataset_raw/tatqa_dataset_dev.json
    url: https://raw.githubusercontent.com/NExTplusplus/TAT-QA/870accc41953dcde885aabeb963d94aabdc0fbc3/dataset_raw/tatqa_dataset_dev.json
    folder: sources/tat-qa
    files: ["dataset_raw/tatqa_dataset_dev.json"]
    sha256: 8da095a819af6db3c14877c6df2d4d29960e41d1a63dd1fa853507bd2a616af5
  - description: "Text to label: financial reports"
    dest: assets/sources/tat-qa/dataset_raw/tatqa_dataset_test.json
    url: https://raw.githubusercontent.com/NExTplusplus/TAT-QA/870accc41953dcde885aabeb963d94aabdc0fbc3/dataset_raw/tatqa_dataset_test.json
    folder: sources/tat-qa
    files: ["dataset_raw/tatqa_dataset_test.json"]
    sha256: 6efcf044cedeba3661eb70b1b93595673fd3f3dfcc1f78288ec5115682e7a96c
  - description: "Text to label: health"
    dest: assets/downloads/medquad.zip
    url: https://codeload.github.com/abachaa/MedQuAD/zip/577bd37b96c02d1833b2c9eed2de9f96964e96cb
    folder: sources/medquad
    files: ["7_SeniorHealth_QA/*.xml"]
    sha256: 54016d9287b81bcc51eeab4560e228941ec8e0071f801ce70a1d155c5ec2a105
  - description: "Text to label: recipes"
    dest: assets/downloads/based-cooking.zip
    url: https://codeload.github.com/LukeSmithxyz/based.cooking/zip/2d8642ec41ccc6162ec3123c15024dd3d22cc33b
    folder: sources/based-cooking
    files: ["content/*.md"]
    sha256: 542d04b9dea3a7a87e6bbad35ac7ebb199e3196ab2797d58c09bba6832fe9dfe

workflows:
  all: [dataset, glosses, teacher, default, fast, large, evaluate]
  cpu: [dataset, cpu-model, evaluate]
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

  - name: dataset
    help: Read the texts and their labels into arrays
    script:
      - python -m spacy_wsd project assets semcor raganato glosstag sources
      - python -m spacy_wsd project prepare configs/dataset.cfg -o training/dataset --set paths.text=${vars.text}
      - python -m spacy_wsd project development configs/sources.cfg corpus/labels -o training/today.spacy

  - name: glosses
    help: Embed the glosses, from which the vectors of rare senses are learned
    script:
      - python -m spacy_wsd project embed-glosses -o training/glosses --encoder ${vars.gloss_encoder}

  - name: teacher
    help: Fine-tune a large encoder twice on the labels, and let each score every target of the dataset
    script:
      - python -m spacy_wsd project train configs/train_teacher.cfg --set recipe.seed=0
      - python -m spacy_wsd project train configs/train_teacher.cfg --set recipe.seed=1

  - name: default
    help: Train and calibrate the default model, and assemble a pipeline around it
    script:
      - python -m spacy_wsd project train configs/train_default.cfg
      - python -m spacy_wsd project calibrate training/model --gold assets/raganato/semeval2007 --gold training/today.spacy
      - python -m spacy assemble configs/default.cfg training/default --paths.model training/model

  - name: fast
    help: Train and calibrate the fast model
    script:
      - python -m spacy_wsd project train configs/train_fast.cfg
      - python -m spacy_wsd project calibrate training/model-fast --gold assets/raganato/semeval2007 --gold training/today.spacy

  - name: large
    help: Train and calibrate the large model's head
    script:
      - python -m spacy_wsd project train configs/train_large.cfg
      - python -m spacy_wsd project calibrate training/model-large --gold assets/raganato/semeval2007 --gold training/today.spacy

  - name: cpu-model
    help: Train the default model further with no teacher, calibrate it, and assemble a pipeline
    script:
      - python -m spacy_wsd project train configs/train_cpu.cfg
      - python -m spacy_wsd project calibrate training/model --gold assets/raganato/semeval2007 --gold training/today.spacy
      - python -m spacy assemble configs/default.cfg training/default --paths.model training/model

  - name: bundle
    help: Write the fast and the large model as the package bundles them
    script:
      - python -m spacy_wsd project overlay training/model-fast training/model -o training/bundle/model-fast
      - python -m spacy_wsd project overlay training/model-large training/model -o training/bundle/model-large

  - name: evaluate
    help: Score a pipeline by test set, part of speech and genre, beside the first sense
    script:
      - python -m spacy_wsd project assets raganato sources
      - python -m spacy_wsd evaluate assets/raganato/ALL -p ${vars.pipeline} -p wsd_first_sense --output metrics/all.json
      - python -m spacy_wsd evaluate assets/raganato/ALL -p ${vars.pipeline} --plain --output metrics/plain.json
      - python -m spacy_wsd project development configs/sources.cfg corpus/labels -o training/today.spacy
      - python -m spacy_wsd evaluate training/today.spacy -p ${vars.pipeline} -p wsd_first_sense --output metrics/today.json

  - name: adapt
    help: Fine-tune the bundled model on your own labels
    script:
      - python -m spacy_wsd adapt ${vars.labels} -o training/adapted

  - name: package
    help: Make an installable package of the pipeline
    script:
      - python -m spacy package ${vars.pipeline} packages --name wsd --force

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
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-0.jsonl --closed --no-modern --output metrics/glossary-0.json
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml --examples ${vars.sample}/senseval2_format-subtrain --most 3 -o training/corpus/glossary-3.jsonl
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-3.jsonl --closed --no-modern --output metrics/glossary-3.json
      - python -m spacy_wsd project glossary ${vars.sample}/EnglishLS.dictionary.xml --examples ${vars.sample}/senseval2_format-subtrain -o training/corpus/glossary-all.jsonl
      - python -m spacy_wsd evaluate training/corpus/sample-test.spacy --inventory training/corpus/glossary-all.jsonl --closed --no-modern --output metrics/glossary-all.json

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

  - name: peak-memory
    help: The peak memory of `annotate` with the default model, for 1 and 10 million words
    script:
      - python -m spacy_wsd project peak-memory ${vars.text} --metrics metrics/peak-memory.json
