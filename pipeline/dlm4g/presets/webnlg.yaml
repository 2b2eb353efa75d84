# The grounded method on WebNLG 2017.
data: {name: webnlg}
train: {dev_every: 2000}
sample: {spellings: true}
