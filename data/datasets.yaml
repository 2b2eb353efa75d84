# The data sets that data.name can choose. Paths are relative to this file.
#   files: downloaded into `folder` unless they are there     manual: what to do where there is no direct address
#   release: the part of a WebNLG archive to read             exclude: patterns of files that are not read
#   skip_invalid: count unusable rows and go on               mend: undo TekGen's mis-decoded UTF-8 and filler dates
#   encoding: of its files, unless all of them are valid UTF-8; data.encoding overrides it
starter:  # synthetic
  phrasebook: phrasebook.yaml

rel2text:  # Kasner, Konstas and Dušek 2023, Apache-2.0
  folder: downloads/rel2text
  encoding: utf-8
  manual: >-
    Rel2Text is at https://github.com/kasnerz/rel2text. Put its training and dev sets there as train.jsonl and
    dev.jsonl, with lines such as {"triples": [["head", "relation", "tail"]], "texts": ["The sentence."]}.

webnlg: &webnlg  # Gardent et al. 2017, CC BY-NC-SA 4.0
  folder: downloads/webnlg
  encoding: utf-8
  files:
    webnlg-dataset.zip:
      url: https://gitlab.com/shimorina/webnlg-dataset/-/archive/587fa698bec705efbefe72a235a6019c2b9b8b6c/webnlg-dataset-587fa698bec705efbefe72a235a6019c2b9b8b6c.zip
  release: webnlg_challenge_2017

webnlg3:  # Castro Ferreira et al. 2020, CC BY-NC-SA 4.0. Its training set holds graphs of the 2017 test.
  <<: *webnlg
  release: release_v3.0

wikiofgraph:  # Kim et al. 2024; text from Wikipedia, CC BY-SA
  folder: downloads/wikiofgraph
  encoding: utf-8
  manual: >-
    Download WikiOFGraph from https://drive.google.com/drive/folders/1FaEdfgmcjHixVacdZLFCus6HO-k2yrR5, which
    https://github.com/daehuikim/WikiOFGraph links to, and put its JSON lines files there.
  skip_invalid: true

genwiki:  # Jin et al. 2020; the fine split. The checksum is as a third party reports it.
  folder: downloads/genwiki
  encoding: utf-8
  files:
    genwiki.zip:
      url: https://edmond.mpg.de/api/access/datafile/246411
      sha256: 09f9f5367b7f8747e92290e02ed8374b78a84dc554386b64fd48656e79bbd682
  exclude: ['*train/full/*']
  skip_invalid: true

tekgen:  # Agarwal et al. 2021, CC BY-SA 2.0
  folder: downloads/tekgen
  encoding: utf-8
  files:
    quadruples-train.tsv: {url: 'https://storage.googleapis.com/gresearch/kelm-corpus/updated-2021/quadruples-train.tsv'}
    quadruples-validation.tsv: {url: 'https://storage.googleapis.com/gresearch/kelm-corpus/updated-2021/quadruples-validation.tsv'}
    quadruples-test.tsv: {url: 'https://storage.googleapis.com/gresearch/kelm-corpus/updated-2021/quadruples-test.tsv'}
  exclude: ['*entities.jsonl']
  skip_invalid: true
  mend: true

dart:  # Nan et al. 2021, MIT; version 1.1.1. It overlaps WebNLG, the 2017 test included.
  folder: downloads/dart
  encoding: utf-8
  files:
    train.json: {url: 'https://raw.githubusercontent.com/Yale-LILY/dart/34b3c872da4811523e334f1631e54ca8105dffab/data/v1.1.1/dart-v1.1.1-full-train.json'}
    dev.json: {url: 'https://raw.githubusercontent.com/Yale-LILY/dart/34b3c872da4811523e334f1631e54ca8105dffab/data/v1.1.1/dart-v1.1.1-full-dev.json'}
    test.json: {url: 'https://raw.githubusercontent.com/Yale-LILY/dart/34b3c872da4811523e334f1631e54ca8105dffab/data/v1.1.1/dart-v1.1.1-full-test.json'}
  skip_invalid: true

chebi20:  # Edwards et al. 2021; ChEBI, CC BY 4.0
  folder: downloads/chebi20
  encoding: utf-8
  files:
    train.txt: {url: 'https://raw.githubusercontent.com/blender-nlp/MolT5/754f9bffa4a638e2f1386d0ca19b5c3ed0a5b4aa/ChEBI-20_data/train.txt'}
    validation.txt: {url: 'https://raw.githubusercontent.com/blender-nlp/MolT5/754f9bffa4a638e2f1386d0ca19b5c3ed0a5b4aa/ChEBI-20_data/validation.txt'}
    test.txt: {url: 'https://raw.githubusercontent.com/blender-nlp/MolT5/754f9bffa4a638e2f1386d0ca19b5c3ed0a5b4aa/ChEBI-20_data/test.txt'}

m3-20m:  # Guo et al. 2025
  folder: downloads/m3-20m
  encoding: latin-1
  manual: >-
    Download M^3_Original.csv from the Hugging Face data set Alex99Gsy/M-3_Multi-Modal-Molecule, and put it there.
  skip_invalid: true
