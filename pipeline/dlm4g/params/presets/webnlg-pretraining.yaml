# The first half of webnlg-phrasebook: the phrasebook, less every line for a relation of the unseen test categories.
extends: shipped
data: {name: webnlg}
encode: {idioms: false, exclude_unseen: true, composed: 90000}
train: {steps: 7000, dev_graphs: 0}
