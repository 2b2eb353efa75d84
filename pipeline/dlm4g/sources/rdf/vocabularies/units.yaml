# UN/CEFACT's codes, which schema.org's unitCode holds, and QUDT's. C62 is a bare count.
codes: {
  MMT: millimetre, CMT: centimetre, MTR: metre, KMT: kilometre, INH: inch, FOT: foot, YRD: yard, SMI: mile,
  MTK: square metre, KMK: square kilometre, FTK: square foot, HAR: hectare, ACR: acre,
  MLT: millilitre, LTR: litre, MTQ: cubic metre, CMQ: cubic centimetre, GLL: US gallon,
  MGM: milligram, GRM: gram, KGM: kilogram, TNE: tonne, ONZ: ounce, LBR: pound,
  SEC: second, MIN: minute, HUR: hour, DAY: day, WEE: week, MON: month, ANN: year,
  HOUR: hour, WEEK: week, MONTH: month, YEAR: year,
  CEL: degree Celsius, FAH: degree Fahrenheit, KEL: kelvin, KMH: kilometre per hour, HM: mile per hour,
  WTT: watt, KWT: kilowatt, KWH: kilowatt hour, VLT: volt, AMP: ampere, HTZ: hertz, BHP: brake horsepower,
  NU: newton metre, P1: percent, C62: "", E34: gigabyte, 4L: megabyte,
  MilliM: millimetre, CentiM: centimetre, KiloM: kilometre, KiloGM: kilogram, DEG_C: degree Celsius,
  DEG_F: degree Fahrenheit, M-PER-SEC: metre per second, PERCENT: percent,
}
# These codes are units only in QUDT's namespace: in a text, M may be a million.
qudt: {M: metre, M2: square metre, M3: cubic metre, GM: gram, L: litre, FT: foot, IN: inch, LB: pound, HR: hour}

# A unit's plural is regular unless it is here.
plurals: {
  hertz: hertz, percent: percent, horsepower: horsepower, yen: yen, yuan: yuan, renminbi: renminbi, won: won,
  lux: lux, siemens: siemens, celsius: celsius, fahrenheit: fahrenheit, sterling: sterling, euro: euros, day: days,
  ton: tons, ohm: ohms, annum: years, krona: kronor, krone: kroner, kcal: kcal, mmol: mmol, mbar: mbar,
  people: people, each: each, staff: staff, children: children, stone: stone, psig: psig, mcal: mcal,
}

# A number's datatype is its unit, unless its name ends in one of these words.
not units: >-
  code id identifier notation number numeric type datatype string text literal value integer int decimal float double
  real rational long short date time year age count index version score rating isbn issn zip ssn
