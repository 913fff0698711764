title: radspan
description: >-
  Stage liver cancer from radiology reports, and draft chest X-ray reports. `all` tries every step offline on small
  data. `liver` and `chest` rerun the two papers' experiments. See docs/workflows.md.

vars:
  # `all`: a site's labelled reports and terms, and the package made from them
  labels: assets/liver/site/corrected.jsonl
  test_labels: assets/liver/site/test.jsonl
  terms: assets/liver/site/terms.yaml
  name: site_liver
  version: 0.1.0
  # `liver`
  corpus: assets/liver/corpus
  templates: assets/liver/brat
  folds: 3
  # `chest`: the defaults are where `spacy project assets` and `unpack` put things
  iu: assets/downloads/iu
  glove: assets/downloads/glove/glove.6B.200d.txt
  radlex: assets/downloads/RadLex.owl
  graph_size: 30
  concepts: spacy_components/chest/concepts.tsv  # or work/radlex.tsv, after `ontology`
  device: auto

directories: [work]

assets:
  - dest: assets/downloads/iu/NLMCXR_reports.tgz
    url: https://openi.nlm.nih.gov/imgs/collections/NLMCXR_reports.tgz
    description: IU X-ray's reports (Demner-Fushman et al. 2016; CC BY-NC-ND 4.0)
  - dest: assets/downloads/NLMCXR_png.tgz
    url: https://openi.nlm.nih.gov/imgs/collections/NLMCXR_png.tgz
    description: IU X-ray's images
  - dest: assets/downloads/iu/fold0.txt
    url: https://raw.githubusercontent.com/bionlplab/report_generation_amia2022/6a5e97e49102dd93c75125528b86f99c7a2022af/data/fold0.txt
    description: Fold 0 of Wang et al.
  - dest: assets/downloads/iu/fold1.txt
    url: https://raw.githubusercontent.com/bionlplab/report_generation_amia2022/6a5e97e49102dd93c75125528b86f99c7a2022af/data/fold1.txt
    description: Fold 1 of Wang et al.
  - dest: assets/downloads/iu/fold2.txt
    url: https://raw.githubusercontent.com/bionlplab/report_generation_amia2022/6a5e97e49102dd93c75125528b86f99c7a2022af/data/fold2.txt
    description: Fold 2 of Wang et al.
  - dest: assets/downloads/iu/fold3.txt
    url: https://raw.githubusercontent.com/bionlplab/report_generation_amia2022/6a5e97e49102dd93c75125528b86f99c7a2022af/data/fold3.txt
    description: Fold 3 of Wang et al.
  - dest: assets/downloads/iu/fold4.txt
    url: https://raw.githubusercontent.com/bionlplab/report_generation_amia2022/6a5e97e49102dd93c75125528b86f99c7a2022af/data/fold4.txt
    description: Fold 4 of Wang et al.
  - dest: assets/downloads/glove.6B.zip
    url: https://nlp.stanford.edu/data/glove.6B.zip
    description: GloVe vectors (Pennington et al. 2014)
  - dest: assets/downloads/RadLex.owl
    extra: true
    description: >-
      RadLex, which is optional. Accept its licence and get it yourself, from https://radlex.org,
      https://github.com/RSNA/RadLex or https://bioportal.bioontology.org/ontologies/RADLEX

workflows:
  all: [convert, train-resolver, evaluate-resolver, synthesize, mine-graph, train-generator, evaluate-generator, package]
  liver: [liver-tables]
  chest: [chest-labeler, chest-graph, chest-tables]

# In deps, spaCy would join two variables in a row into one path. The "/" after the first keeps them apart.
commands:
  - name: convert
    help: Save the site's labels as a DocBin
    script:
      - python -m radspan liver convert '${vars.labels}' --terms '${vars.terms}' -o work/train.spacy
    deps: ["${vars.labels}/", "${vars.terms}"]
    outputs: [work/train.spacy]

  - name: train-resolver
    help: Train the mention classifier and the resolver on the site's labels and the corpus
    script:
      - >-
        python -m radspan liver train work/train.spacy --corpus '${vars.corpus}' --terms '${vars.terms}'
        -o work/pipeline --overwrite
    deps: [work/train.spacy, "${vars.corpus}/", "${vars.terms}"]
    outputs: [work/pipeline]

  - name: evaluate-resolver
    help: Score the trained pipeline on the site's test reports
    script:
      - python -m radspan evaluate '${vars.test_labels}' --pipeline work/pipeline -o work/pipeline-metrics.json
    deps: [work/pipeline, "${vars.test_labels}"]
    outputs: [work/pipeline-metrics.json]

  - name: synthesize
    help: Draw a tiny corpus of made-up chest studies
    script:
      - python -m radspan chest synthesize work/synthetic
    outputs: [work/synthetic]

  - name: mine-graph
    help: Mine a knowledge graph from the made-up reports
    script:
      - python -m radspan chest graph work/synthetic/studies.csv --size 24 -o work/graph.json --picture work/graph.png
    deps: [work/synthetic]
    outputs: [work/graph.json, work/graph.png]

  - name: train-generator
    help: Train both steps of a tiny report generator
    script:
      - >-
        python -m radspan --device ${vars.device} train work/synthetic/studies.csv --recipe tiny
        -o work/generator --overwrite
    deps: [work/synthetic]
    outputs: [work/generator]

  - name: evaluate-generator
    help: Score the tiny generator
    script:
      - >-
        python -m radspan --device ${vars.device} chest evaluate work/synthetic/studies.csv --model work/generator
        -o work/generator-metrics.json
    deps: [work/synthetic, work/generator]
    outputs: [work/generator-metrics.json]

  - name: package
    help: Build a wheel of the trained pipeline, which spacy.load opens by name
    script:
      - python -m spacy package work/pipeline work --name ${vars.name} --version ${vars.version} --build none --force
      # `--build wheel` would download setuptools.
      - pip wheel work/en_${vars.name}-${vars.version} --no-deps --no-build-isolation --no-index -q -w work/dist
    deps: [work/pipeline]
    outputs: ["work/dist/en_${vars.name}-${vars.version}-py3-none-any.whl"]

  - name: liver-tables
    help: The tumor paper's Tables 9 to 12, by cross-validation
    script:
      - python -m radspan liver experiment '${vars.corpus}' '${vars.templates}' --folds ${vars.folds} -o work/liver
    deps: ["${vars.corpus}/", "${vars.templates}"]
    outputs: [work/liver/metrics.json, work/liver/tables.md]

  - name: retrain-shipped
    help: Retrain the weights that install with radspan, in packages/radspan_liver
    script:
      - python -m radspan liver train '${vars.corpus}' --alone --weights-only -o packages/radspan_liver --overwrite
    deps: ["${vars.corpus}"]
    outputs: [packages/radspan_liver/mentions.json, packages/radspan_liver/references.json]
    no_skip: true

  - name: unpack
    help: Unpack the downloaded images and GloVe vectors
    script:
      - python -m tarfile --filter data -e assets/downloads/NLMCXR_png.tgz assets/downloads/iu/images
      - python -m zipfile -e assets/downloads/glove.6B.zip assets/downloads/glove
    deps: [assets/downloads/NLMCXR_png.tgz, assets/downloads/glove.6B.zip]
    outputs: [assets/downloads/iu/images, assets/downloads/glove/glove.6B.200d.txt]

  - name: ontology
    help: Convert RadLex (OWL, or BioPortal's CSV) to a table, and derive organ dictionaries from it
    script:
      - python -m radspan ontology convert '${vars.radlex}' -o work/radlex.tsv
      - python -m radspan ontology terms work/radlex.tsv -o work/anatomy.yaml
    deps: ["${vars.radlex}"]
    outputs: [work/radlex.tsv, work/anatomy.yaml]

  - name: chest-labeler
    help: Score the finding labeler against IU X-ray's MeSH labels
    script:
      - python -m radspan chest evaluate '${vars.iu}' --labeler -o work/labeler-metrics.json
    deps: ["${vars.iu}"]
    outputs: [work/labeler-metrics.json]

  - name: chest-graph
    help: Mine and draw IU X-ray's knowledge graph
    script:
      - >-
        python -m radspan chest graph '${vars.iu}' --size ${vars.graph_size} --radlex '${vars.concepts}'
        -o work/iu-graph.json --picture work/iu-graph.png
    deps: ["${vars.iu}/", "${vars.concepts}"]
    outputs: [work/iu-graph.json, work/iu-graph.png]

  - name: chest-tables
    help: The report paper's Tables 1 to 4, Figures 3 and 4, and the noise test
    script:
      - >-
        python -m radspan --device ${vars.device} chest experiment '${vars.iu}' --glove '${vars.glove}'
        --size ${vars.graph_size} --radlex '${vars.concepts}' -o work/chest
    deps: ["${vars.iu}/", "${vars.glove}/", "${vars.concepts}"]
    outputs: [work/chest/metrics.json, work/chest/tables.md, work/chest/lengths.png]
