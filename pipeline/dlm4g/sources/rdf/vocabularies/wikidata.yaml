# What Wikidata's terms mean. Properties go by their English labels, so that another Wikibase is read alike.

# The field of a Fact that a qualifier fills.
qualifiers:
  start time: start
  end time: end
  point in time: time
  proportion: share
  negated: negated
# A qualifier whose label matches this may reverse or narrow its fact, so the fact is not said without it.
reversing: >-
  (?i)\b(not|no|negat\w*|polarity|disput\w*|exclud\w*|except\w*|deprecat\w*|false|den(y|ied)|refut\w*|uncertain\w*
  | applies | valid | earliest | latest | sourcing\ circumstances | nature\ of\ statement | statement\ supported\ by
  | refine\ date | end\ period)\b | ^of$
# These values of such a qualifier are said before a date or a number.
hedges: {circa: c.}

# Properties of these datatypes, or with these labels, are bookkeeping.
bookkeeping:
  external ids:
    datatypes: [externalid]
    label: \b(ID|ISNI)$ | ^(exact\ match|equivalent\ (class|property))$
  media files:
    datatypes: [commonsmedia, localmedia, geoshape, tabulardata]
    label: (^|\ )(image|audio|video|map)$ | ^signature$
  claims about Wikimedia's own pages:
    datatypes: []
    label: >-
      ^(Commons|topic's\ main|category\ (for|of)|on\ focus\ list|maintained\ by\ WikiProject|described\ (by|at)
      | different\ from|permanent\ duplicated|Wikidata|Wikimedia)\b

# Wikidata's JSON labels only the items that were asked for. These English labels (CC0) fill the commonest gaps.
labels: {
  P6: head of government, P17: country, P18: image, P19: place of birth, P20: place of death, P21: sex or gender,
  P22: father, P25: mother, P26: spouse, P27: country of citizenship, P30: continent, P31: instance of,
  P35: head of state, P36: capital, P37: official language, P38: currency, P39: position held, P40: child,
  P41: flag image, P47: shares border with, P50: author, P54: member of sports team, P57: director,
  P58: screenwriter, P61: discoverer or inventor, P69: educated at, P84: architect, P86: composer,
  P94: coat of arms image, P101: field of work, P102: member of political party, P103: native language,
  P105: taxon rank, P106: occupation, P108: employer, P109: signature, P112: founded by, P119: place of burial,
  P123: publisher, P127: owned by, P131: located in the administrative territorial entity, P135: movement, P136: genre,
  P137: operator, P138: named after, P140: religion or worldview, P150: contains the administrative territorial entity,
  P154: logo image, P155: follows, P156: followed by, P159: headquarters location, P161: cast member, P162: producer,
  P166: award received, P169: chief executive officer, P170: creator, P171: parent taxon, P175: performer,
  P176: manufacturer, P178: developer, P179: part of the series, P184: doctoral advisor, P186: made from material,
  P190: twinned administrative body, P195: collection, P213: ISNI, P214: VIAF ID, P225: taxon name, P227: GND ID,
  P242: locator map image, P264: record label, P274: chemical formula, P276: location, P279: subclass of,
  P281: postal code, P304: page(s), P345: IMDb ID, P348: software version identifier, P355: has subsidiary,
  P361: part of, P373: Commons category, P407: language of work or name, P421: located in time zone, P433: issue,
  P452: industry, P459: determination method, P463: member of, P473: local dialing code, P474: country calling code,
  P478: volume, P495: country of origin, P509: cause of death, P512: academic degree, P518: applies to part,
  P527: has part, P551: residence, P569: date of birth, P570: date of death, P571: inception,
  P575: time of discovery or invention, P576: "dissolved, abolished or demolished date", P577: publication date,
  P580: start time, P582: end time, P585: point in time, P625: coordinate location, P641: sport, P642: of,
  P646: Freebase ID, P734: family name, P735: given name, P742: pseudonym, P749: parent organization,
  P800: notable work, P856: official website, P910: topic's main category, P921: main subject,
  P935: Commons gallery, P937: work location, P973: described at URL, P1001: applies to jurisdiction,
  P1011: excluding, P1082: population, P1101: floors above ground, P1107: proportion, P1128: employees,
  P1264: valid in period, P1310: statement disputed by, P1319: earliest date, P1326: latest date,
  P1343: described by source, P1365: replaces, P1366: replaced by, P1376: capital of,
  P1412: "languages spoken, written or signed", P1433: published in, P1448: official name, P1449: nickname,
  P1476: title, P1477: birth name, P1480: sourcing circumstances, P1545: series ordinal, P1549: demonym,
  P1559: name in native language, P1619: date of official opening, P1705: native label, P1813: short name,
  P1889: different from, P1971: number of children, P2031: work period (start), P2032: work period (end),
  P2043: length, P2044: elevation above sea level, P2046: area, P2047: duration, P2048: height, P2049: width,
  P2067: mass, P2093: author name string, P2139: total revenue, P2241: reason for deprecated rank,
  P2888: exact match, P3373: sibling, P3415: start period, P3416: end period, P3680: statement supported by,
  P4241: refine date, P5102: nature of statement, P6375: street address, P8554: earliest end date,
  P8555: latest start date,
  Q5: human, Q6581097: male, Q6581072: female, Q5727902: circa,
  Q11573: metre, Q174728: centimetre, Q174789: millimetre, Q828224: kilometre, Q3710: foot, Q218593: inch,
  Q253276: mile, Q25343: square metre, Q712226: square kilometre, Q35852: hectare, Q11570: kilogram, Q41803: gram,
  Q100995: pound, Q191118: tonne, Q11574: second, Q7727: minute, Q25235: hour, Q573: day, Q577: year,
  Q25267: degree Celsius, Q11579: kelvin, Q11229: percent, Q4917: United States dollar, Q4916: euro,
  Q25224: pound sterling,
}
