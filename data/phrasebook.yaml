# The phrasebook of the synthetic starter corpus. It is model-written, and every name and fact drawn from it is made up.

# A {part} in a name is replaced by one of these words.
parts:
  first: [Arlen, Brisa, Corin, Dalia, Emrik, Fenna, Goran, Halle, Ilya, Joren, Kesia, Lorne, Maren, Noor, Odile, Pavo, Renée, Søren, Talin, Yara]
  last: [Ashgrove, Belcastro, Corvane, Dunmore, Eskerud, Farrowby, Galvenor, Hollis, Ibarren, Jessop, Kovane, Lindqvar, Moravec, Nyberg, O'Darra, Quillon, Rasmund, Tessier, Ulvane, Wexcombe]
  stem: [Alder, Bracken, Cinder, Dorn, Elm, Fallow, Gar, Harrow, Isen, Kel, Lark, Mor, Nether, Os, Pell, Raven, Stan, Thorn, Ulver, Wick]
  town: [ford, haven, mouth, stead, bury, gate, field, holm]
  land: [ia, ovia, mark, land, istan]
  adjective: [Amber, Broken, Distant, Hollow, Last, Northern, Quiet, Silver, Winter, Burning]
  thing: [Harbour, Lantern, Orchard, Meridian, Tide, Archive, Compass, Garden, Signal, Crossing]
  trade: [Motors, Foods, Textiles, Instruments, Shipping, Press, Energy]
  hall: [Tower, Hall, House, Pavilion, Exchange]
  side: [Rovers, Athletic, Wanderers, United]
  meal: [stew, pie, porridge, flatbread, soup, cake]
  food: [barley, smoked trout, lentils, fennel, walnuts, goat cheese, saffron, plums, leeks, rye flour]
  course: [main course, starter, dessert, side dish]
  job: [engineer, architect, novelist, botanist, economist, surgeon, illustrator, geologist]
  field: [astronomy, linguistics, hydrology, genetics, number theory, metallurgy]
  genre: [science fiction, historical fiction, satire, mystery, romance, adventure]
  style: [Art Deco, Brutalist, Gothic Revival, Modernist, Baroque]
  industry: [aerospace, publishing, retail, mining, software, insurance]
  product: [bicycles, turbines, telescopes, ceramics, batteries, maps]
  coin: [crown, mark, florin, dinar]

# Each kind of entity: its label, then the ways in which a text may write it. A text picks one for the first mention,
# and uses `again` after that.
kinds:
  person: {label: "{first}_{last}", written: ["{first} {last}"], again: "{last}"}
  city: {label: "{stem}{town},_{adjective}_Coast", written: ["{stem}{town}", "{stem}{town}, {adjective} Coast"], again: "{stem}{town}"}
  country: {label: "{stem}{land}", written: ["{stem}{land}"]}
  company: {label: "{last}_{trade}_Ltd", written: ["{last} {trade} Ltd", "{last} {trade}"], again: "{last} {trade}"}
  building: {label: "{stem}{town}_{hall}", written: ["{stem}{town} {hall}"]}
  book: {label: "{adjective}_{thing}_(novel)", written: ["{adjective} {thing}"]}
  film: {label: "{thing}_of_{stem}_(film)", written: ["{thing} of {stem}"]}
  dish: {label: "{stem}_{meal}", written: ["{stem} {meal}"]}
  team: {label: "{stem}{town}_{side}_F.C.", written: ["{stem}{town} {side} F.C.", "{stem}{town} {side}"], again: "{stem}{town} {side}"}
  university: {label: "University_of_{stem}{town}", written: ["the University of {stem}{town}"]}
  ship: {label: "MV_{adjective}_{stem}", written: ["MV {adjective} {stem}"]}
  river: {label: "River_{stem}", written: ["the River {stem}"]}
  prize: {label: "{last}_Medal", written: ["the {last} Medal"]}
  league: {label: "{adjective}_League", written: ["the {adjective} League"]}
  language: {label: "{stem}ish_language", written: ["{stem}ish", "the {stem}ish language"]}
  currency: {label: "{stem}ian_{coin}", written: ["the {stem}ian {coin}"]}
  food: {label: "{food}", written: ["{food}"]}
  course: {label: "{course}", written: ["{course}"]}
  job: {label: "{job}", written: ["{job}"]}
  field: {label: "{field}", written: ["{field}"]}
  genre: {label: "{genre}", written: ["{genre}"]}
  style: {label: "{style}", written: ["{style}"]}
  industry: {label: "{industry}", written: ["{industry}"]}
  product: {label: "{product}", written: ["{product}"]}

# Graphs about this kind are kept out of training, so that dev and test have an unseen part.
unseen: ship

# The relations of each kind of head. `tail` is a kind, or [date | year | number | a unit, lowest, highest].
# `verbs` follow the head. A `noun` makes "the noun of head is tail" and its variants.
relations:
  person:
    birthPlace: {tail: city, noun: birth place, verbs: ["was born in {}", "comes from {}"]}
    birthDate: {tail: [date, 1900, 1950], noun: birth date, verbs: ["was born on {}"]}
    deathPlace: {tail: city, noun: place of death, verbs: ["died in {}", "passed away in {}"]}
    deathDate: {tail: [date, 1990, 2020], noun: date of death, verbs: ["died on {}", "passed away on {}"]}
    occupation: {tail: job, noun: occupation, verbs: ["worked as a {}", "was a {}"]}
    almaMater: {tail: university, noun: alma mater, verbs: ["studied at {}", "graduated from {}"]}
    employer: {tail: company, noun: employer, verbs: ["worked for {}", "was employed by {}"]}
    spouse: {tail: person, noun: spouse, verbs: ["married {}", "was married to {}"]}
    award: {tail: prize, verbs: ["won {}", "was awarded {}", "received {}"]}
    field: {tail: field, noun: field, verbs: ["specialised in {}", "worked in the field of {}"]}
    citizenship: {tail: country, verbs: ["was a citizen of {}", "held citizenship of {}", "was a national of {}"]}
    influencedBy: {tail: person, verbs: ["was influenced by {}", "drew on the work of {}", "was inspired by {}"]}
  city:
    country: {tail: country, verbs: ["is in {}", "is located in {}", "lies in {}"]}
    population: {tail: [number, 2000, 900000], noun: population, verbs: ["has {} inhabitants", "has a population of {}"]}
    mayor: {tail: person, noun: mayor, verbs: ["is led by {}", "has {} as its mayor"]}
    area: {tail: [square kilometres, 5, 900], noun: area, verbs: ["covers {}", "has an area of {}"]}
    elevation: {tail: [metres, 2, 1800], noun: elevation, verbs: ["lies {} above sea level", "stands at an elevation of {}"]}
    foundingYear: {tail: [year, 1100, 1850], noun: founding year, verbs: ["was founded in {}", "dates from {}"]}
    river: {tail: river, verbs: ["stands on {}", "is crossed by {}", "lies on the banks of {}"]}
    twinTown: {tail: city, noun: twin town, verbs: ["is twinned with {}"]}
  country:
    capital: {tail: city, noun: capital, verbs: ["has {} as its capital", "is governed from {}"]}
    currency: {tail: currency, noun: currency, verbs: ["uses {}", "has {} as its currency"]}
    language: {tail: language, noun: language, verbs: ["has {} as its language"]}
    president: {tail: person, noun: president, verbs: ["is led by {}", "has {} as its president"]}
    borders: {tail: country, verbs: ["borders {}", "shares a border with {}", "is a neighbour of {}"]}
    independenceDate: {tail: [date, 1800, 1990], noun: independence date, verbs: ["became independent on {}"]}
  company:
    foundedBy: {tail: person, noun: founder, verbs: ["was founded by {}", "was started by {}"]}
    foundingDate: {tail: [date, 1880, 2015], noun: founding date, verbs: ["was founded on {}", "was established on {}"]}
    headquarters: {tail: city, verbs: ["is based in {}", "has its headquarters in {}", "is run from {}"]}
    industry: {tail: industry, noun: industry, verbs: ["operates in the {} industry", "is active in {}"]}
    numberOfEmployees: {tail: [number, 20, 60000], noun: number of employees, verbs: ["employs {} people", "has {} employees"]}
    product: {tail: product, verbs: ["makes {}", "produces {}", "sells {}"]}
    chiefExecutive: {tail: person, noun: chief executive, verbs: ["is run by {}", "is headed by {}"]}
    ownedBy: {tail: company, noun: owner, verbs: ["is owned by {}", "belongs to {}"]}
  building:
    location: {tail: city, noun: location, verbs: ["is located in {}", "stands in {}"]}
    architect: {tail: person, noun: architect, verbs: ["was designed by {}", "is the work of {}"]}
    completionYear: {tail: [year, 1850, 2020], verbs: ["was completed in {}", "was finished in {}", "has stood since {}"]}
    height: {tail: [metres, 20, 400], noun: height, verbs: ["is {} tall", "has a height of {}"]}
    floorCount: {tail: [number, 3, 90], noun: floor count, verbs: ["has {} floors", "is {} storeys high"]}
    architecturalStyle: {tail: style, noun: architectural style, verbs: ["was built in the {} style"]}
    tenant: {tail: company, noun: tenant, verbs: ["houses {}", "is occupied by {}"]}
  book:
    author: {tail: person, noun: author, verbs: ["was written by {}", "is a book by {}"]}
    publisher: {tail: company, noun: publisher, verbs: ["was published by {}", "was issued by {}"]}
    publicationDate: {tail: [date, 1950, 2020], noun: publication date, verbs: ["was published on {}", "came out on {}"]}
    numberOfPages: {tail: [number, 90, 900], noun: number of pages, verbs: ["has {} pages", "runs to {} pages"]}
    genre: {tail: genre, noun: genre, verbs: ["is a work of {}"]}
    followedBy: {tail: book, noun: sequel, verbs: ["was followed by {}", "comes before {}"]}
    illustrator: {tail: person, noun: illustrator, verbs: ["was illustrated by {}"]}
  film:
    director: {tail: person, noun: director, verbs: ["was directed by {}", "is a film by {}"]}
    starring: {tail: person, verbs: ["stars {}", "features {}", "has {} in a leading role"]}
    runningTime: {tail: [minutes, 70, 190], noun: running time, verbs: ["runs for {}", "lasts {}"]}
    releaseDate: {tail: [date, 1940, 2020], noun: release date, verbs: ["was released on {}", "opened on {}"]}
    composer: {tail: person, noun: composer, verbs: ["has music by {}", "was scored by {}"]}
    basedOn: {tail: book, verbs: ["is based on {}", "was adapted from {}", "retells {}"]}
  dish:
    origin: {tail: country, verbs: ["comes from {}", "originated in {}", "is a dish from {}"]}
    mainIngredient: {tail: food, noun: main ingredient, verbs: ["is made with {}", "consists mainly of {}"]}
    course: {tail: course, verbs: ["is served as a {}", "is eaten as a {}", "is a {}"]}
    servedWith: {tail: food, verbs: ["is served with {}", "goes with {}", "is accompanied by {}"]}
    creator: {tail: person, noun: creator, verbs: ["was created by {}", "was first made by {}"]}
  team:
    ground: {tail: building, noun: ground, verbs: ["plays at {}", "has its ground at {}"]}
    league: {tail: league, verbs: ["plays in {}", "competes in {}", "is a member of {}"]}
    manager: {tail: person, noun: manager, verbs: ["is managed by {}", "is coached by {}"]}
    captain: {tail: person, noun: captain, verbs: ["is captained by {}"]}
    sponsor: {tail: company, noun: sponsor, verbs: ["is sponsored by {}", "is backed by {}"]}
    numberOfMembers: {tail: [number, 200, 80000], noun: number of members, verbs: ["has {} members"]}
  university:
    campus: {tail: city, verbs: ["has its campus in {}", "is situated in {}", "teaches in {}"]}
    rector: {tail: person, noun: rector, verbs: ["is headed by {}"]}
    numberOfStudents: {tail: [number, 800, 50000], noun: number of students, verbs: ["has {} students", "teaches {} students"]}
    established: {tail: [year, 1400, 1990], verbs: ["was established in {}", "was founded in {}", "opened in {}"]}
  ship:
    builder: {tail: company, noun: builder, verbs: ["was built by {}"]}
    launchDate: {tail: [date, 1950, 2015], noun: launch date, verbs: ["was launched on {}"]}
    homePort: {tail: city, noun: home port, verbs: ["sails from {}"]}
    length: {tail: [metres, 40, 330], noun: length, verbs: ["is {} long", "has a length of {}"]}
    topSpeed: {tail: [knots, 12, 35], noun: top speed, verbs: ["can reach {}", "has a top speed of {}"]}
    operatedBy: {tail: company, noun: operator, verbs: ["is operated by {}"]}
