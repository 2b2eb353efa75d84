# SeqDiffuSeq (Yuan et al. 2024) at the size of paper-small: a learned schedule for every position, and no alignment.
extends: paper-small
schedule: {kind: all}
sample: {blend: false}
