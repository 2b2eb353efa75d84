# DiffuSeq (Gong et al. 2023) at the size of paper-small. Wider feed-forward layers make up for its lack of cross-attention.
extends: paper-small
model: {layout: joint, feed_forward: 304, self_conditioning: false}
schedule: {kind: sqrt, times: by_loss}
sample: {blend: false, rounding: true}
