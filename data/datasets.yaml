# The data sets that data.name can choose. Paths are relative to this file.
starter:  # synthetic
  phrasebook: phrasebook.yaml
webnlg:  # Gardent et al. 2017, CC BY-NC-SA 4.0
  url: https://gitlab.com/shimorina/webnlg-dataset/-/archive/587fa698bec705efbefe72a235a6019c2b9b8b6c/webnlg-dataset-587fa698bec705efbefe72a235a6019c2b9b8b6c.zip
  file: downloads/webnlg-dataset.zip
  release: webnlg_challenge_2017
