version: 2
subject: {column: item, article: the}
text:
  - "{s} is a [{matl} ]{cat}[ that weighs {wt_lb} pound(s)]."
  - "It {dw_safe}."
  - "It costs ${price_usd}, [{qty=0}but is sold out|and we have {qty} in stock]."
  - "It joined our range in {added}."
values:
  cat: {map: {SK: skillet, SP: stockpot, BP: baking pan}}
  matl: {map: {CI: cast-iron, SS: stainless steel, AL: aluminum}}
  dw_safe: {map: {"1": is dishwasher safe, "0": is not dishwasher safe}}
  price_usd: {format: ".2f"}
  added: {type: date, read: "%m/%d/%Y", format: "%B %Y"}
