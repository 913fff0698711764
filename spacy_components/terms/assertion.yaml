# Cues. The kinds `negated` and `hedged` look back; those under "either side" look forward when words follow them.
negation:
  "no": ["no", neither, nor, none, nothing, negative for, "(free|clear) of", free from, never, "no (evidence|sign|signs) (of|for)", "(resolution|disappearance|removal) of",
    "(without|w / o)( any| definite| imaging|) (evidence|sign|signs) (of|for)", "(rules|ruling) out", excludes, excluded the presence of, "nowhere( is there|)", "unlikely to (be|represent)", mistaken for,
    "(previously|originally|initially) (called|label(l|)ed|feared to be)", "disagree with( the|)( outside|)( interpretation of| diagnosis of|)", "(not|cannot) confirm( the|)( outside|)( diagnosis of|)", "(argue|argues|argued|arguing) against"]
  lacks: [without, "w / o", "lack(s|ing|)( of|)", "absence of", "(lost|loss of)", devoid of, rather than, "more (likely|probable) than", "favo(u|)red over", "(as opposed|in preference) to", instead of, unlike]
  prefix: [non]
  not: [not, cannot, "(don|doesn|isn|can) t", "fail(s|ed) to", "(atypical|unusual) for"]
negated:
  gone: ["(not|no longer|cannot be|can not be|can no longer be|could not be)( clearly| definitely| convincingly| well| confidently| again|) (seen|visible|identified|visuali(s|z)ed|present|evident|demonstrated|detected|observed|noted|found|appreciated|reproduced|apparent)",
    "(not|no longer|cannot be|can no longer be) (confirmed|appreciable|identifiable|detectable|discernible|shown|delimitable|delimited|delineated|demonstrable|revealed|depicted|defined|recogni(s|z)ed|pointed out|evidenced|distinguished|determined|objectified|retrieved)",
    "(initially|originally) (considered|suspected|thought)",
    "(has|have)( now| since| completely| been| all| both|) (resolved|disappeared|gone|resected|removed|excised|vanished|resorbed)", "(is|are|was|were) (excluded|ruled out|gone|resected|removed)", "( - )"]
  either side: [absent, negative, nil, resolved, unlikely, "(much |far |)less (likely|probable|probably|favo(u|)red)", "not (favo(u|)red|suspected|likely)", improbable]
hedge:
  possible: [possible, possibly, "(may|might|could)( also| well|)( represent| reflect| be| indicate| correspond to|)", perhaps, potentially, query, "r / o", "possibility of",
    "differential(s|)( diagnosis| diagnoses| considerations|)( include| includes| included| of| is| was|)", "(considerations|possibilities) (include|are)", "(ddx|dd|d / d)(.|)", either]
  doubtful: [questionable, question of, queried, "(equivocal|indeterminate) for", doubtful, whether, "(uncertain|unclear) (if|whether)",
    "(cannot|can not|can t|unable to|difficult to|does not|do not|not possible to)( entirely| completely| definitely| confidently| fully|) (exclude|rule out)"]
hedged:
  doubtful: ["(cannot|can not|can t|could not)( entirely| completely|) be( entirely| completely| definitely| confidently| fully| totally|) (excluded|ruled out)",
    "not( entirely| completely| fully|) (excluded|ruled out|excludable)", "(is|are|remains) (possible|a possibility|a consideration|questioned)", "difficult to exclude .", "(needs|need|has|should|must) (to |)be (excluded|ruled out|outruled)", "(are|is) (both|also) possible", "cannot be (differentiated|distinguished)"]
  unassessed: ["(cannot|can not|could not) be( adequately| reliably| fully|) (assessed|evaluated|determined)", "not( adequately| well|) (assessable|assessed|evaluated|evaluable)"]
favor:
  favor: ["(consistent|compatible|in keeping|matching|concordant|in line) with", "c / w", "s / o", "(suspicious|concerning|worrisome|worrying|concern|suspicion|suspect) (for|of)",
    "(suggestive|typical|characteristic|diagnostic|indicative|impressive|evocative|classic|pathognomonic) (of|for)", "suggest(s|ing|)", "indicat(es|ing|e)", "represent(s|ing|)", "reflect(s|ing)",
    "evok(es|ing)", considering, "as in", "(picture|character) of", the image of, "feared to be", "expected (of|for)", fitting, "(most |more |very |)(likely|probably|probable)", presumed, presumably, presumptive, suspected, "susp(.|)", "favo(u|)r(s|ed|ing|)", "in favo(u|)r of", "correspond(s|ing|) to",
    "(meet|meets|meeting|satisfies|satisfy|fulfil|fulfils|fulfills|fulfilling)( the|)( imaging| diagnostic|) criteria (for|of)", "(attributable|referable|due) to", "resembl(es|ing)",
    "(should be |first |)considered", "(should|must) be (regarded|treated|managed) as", "does not contradict", "(regarded|interpreted|diagnosed|judged|evaluated) as", "referable to", "appearance as in", "(as|most) (from|suspected)", "(picture|findings|features) (is|are) (that|those) of", diagnosis of, "(shown|thought|felt) to be",
    definite, definitely, "(biopsy|histologically|pathologically) (proven|confirmed)", proven, almost certainly, "(features|appearance|appearances|characteristics|pattern|criteria|aspect) of"]
prior:
  prior: [previously, previous, prior, formerly, earlier, "prev(.|)", "(compared|comparing) (to|with)", "(down|up) from", "pre( |)treatment", "before (treatment|therapy)", originally, "(at |)baseline", preoperatively, last time, nadir, "(on|in|at) (that|the last) (study|time|scan|exam|examination)", initially, "(initial|original) (size|diameter)"]
history:
  history: ["(history|hx) of", "h / o", "(k|f / u) / c( / o|)", "follow up (of|for)", "referred (for|with)", known case of, died of,
    "(resection|hepatectomy|hemihepatectomy|sectionectomy|lobectomy|transplant|transplantation|therapy) for", "explant (showed|revealed)"]
hypothesis:
  hypothesis: [if, "to (exclude|rule out|assess|evaluate|look for|confirm|detect)", rule out, "(evaluate|evaluation|assess|screening|surveillance|monitor|search) for",
    "risk (of|for)", in case of, "(sensitivity|insensitive) for", "(detection|exclusion) of"]
now: {now: [now, currently, today, presently, current]}
change:  # "no change in the mass" denies nothing about the mass
  stable: [stable, unchanged, static, known, again, persistent, "(no|without)( significant| appreciable| substantial|)( interval|) (change|changes|growth|increase)",
    "not( significantly|) changed", longstanding, "(has|have) gone (the|up|down|from)", "not (been |)resolved", "(previously|earlier) (described|noted|seen|reported|identified|demonstrated|known|mentioned)", "(afore|above |)mentioned"]
  new: [new, appeared, fresh, "newly( found| seen| noted| detected|)", "interval (development|appearance) of", developed,
    "not (seen|present|visible|visuali(s|z)ed|evident|apparent|identified|appreciated|demonstrated|noted|detected) (previously|before|earlier|(on|in|at)( the|) (prior|previous|last|earlier))"]
  grown: ["(increas|enlarg)(ed|ing|es|e)", grown, growing, grew, growth, progressed, enlargement]
  shrunk: ["decreas(ed|ing|es|e)", shrunk, shrinking, shrunken, reduced, contracted, regressed, "involut(ed|ing|ion)"]
