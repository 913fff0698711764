# Marks, function words and numbers. Every term file has the form kind > value > phrases.
# "(a|b)" gives a choice, and nouns get their plural by themselves. Letter case and hyphens do not matter.
stop: {stop: [".", "!", "..", "。"]}
comma: {comma: [",", "|", "、"]}
semicolon: {semicolon: [";", "/ /"]}
colon: {colon: [":", "="]}
open: {open: ["(", "[", "{"]}
close: {close: [")", "]", "}"]}
dash: {dash: ["-", "—", "…", "...", "...."]}
slash: {slash: ["/"]}
query: {query: ["?"]}
bullet: {bullet: ["•", "*", ">", "·", "●", "○", "■", "▪", "◆", "►", "▶", "◦", "※", "・"]}
hash: {hash: ["#", "number", "nr(.|)", "id :", "n °"]}
arrow: {arrow: ["->", "-->", "=>", "==>", "→", "⇒"]}
article:
  definite: [the, its, their, his, her, "patient s", said]
  indefinite: [a, an, any]
and: {and: [and, "&", plus, as well as, "+", along with, together with]}
or: {or: [or, versus, "vs(.|)", and / or, alternatively]}
but:
  but: [but, however, although, though, whereas, while, yet, nevertheless, albeit]
  except: ["except( for|)", "(apart|aside) from", other than, besides, with the exception of, save for]
in:
  in: [in, at, within, inside, throughout, across, "(involv|occupy|affect|straddl|spann|bridg)ing", "(involv|occupi|straddl)es", "destroy(s|ed|ing)",
    "(centered|centred|located|situated|lying) (in|on|at|within)", "aris(es|ing) (from|in)", "exophytic (from|off)", at the level of,
    "(junction|border|boundary|transition) (of|between)"]
of: {of: [of]}
with: {with: [with, "w /", containing, showing, demonstrating, exhibiting, displaying, having, "characteri(s|z)ed by", including, comprising]}
to: {to: [to, into, "~"]}
from: {from: [from]}
near:
  near: ["near( to|)", "(adjacent|next|close|anterior|posterior|medial|lateral|superior|inferior|caudal|cranial|deep|proximal|distal|peripheral) to",
    "abut(s|ting|)", "(contact|border|indent|flank|distort)(s|ing)", "touch(es|ing)", "compress(es|ing)", "(displac|encas|effac|elevat|bulg)(es|ing)",
    "(compression|displacement|encasement|abutment) of", "(mass |pressure |)effect on", against, beside, alongside, beneath, below, under, behind,
    around, surrounding, "(contiguous|continuous|contact|continuity) with", "(upstream|downstream) (of|from|to)", "(separate|remote|away|distinct|inseparable) from",
    between, "in (proximity|relation) to", "(suppl|feed)(ying|ing|ies|s|y)", outside]
  like: [than, relative to, "(similar|identical) to", same as, like, "(iso|hypo|hyper)(dense|intense|echoic|attenuating) to"]
preposition:
  preposition: ["on", for, as, after, before, during, since, over, along, through, "toward(s|)", per, via, upon, despite, among, amongst,
    given, because of, "in (the |)(setting|context) of", "on (a |the |)background of", regarding, following]
be: {be: [is, are, was, were, be, been, being, has, have, had, does, do, did, "remain(s|ed)", "appear(s|ed|)", "seem(s|)", "look(s|)", "become(s|)"]}
verb:
  measure: ["measur(e|es|ed|ing)", "span(s|ning)", "reach(es|ing)", "rang(e|es|ing)", "(is|are) measured", sized, "meas(.|)"]
  show: ["show(s|ed|)", "(demonstrat|disclos)(e|es)", "reveal(s|ed|)", "(exhibit|display|contain|harbor|harbour|present|elicit|depict|confirm)s", contain, exhibit, display, "(contain|exhibit|display|disclos|uncover)ed", "hold(s|)"]
  seen: [seen, noted, identified, present, observed, detected, found, visible, evident, "visuali(s|z)ed", "(re|)demonstrated", depicted, appreciated,
    shown, confirmed, see, identify, find, "(lie|sit|persist)(s|)", located, situated, described, reported, appreciable, "recogni(s|z)ed"]
there: {there: ["there (is|are|was|were|has|have|remains|remain|appears)", presence of]}
pronoun:
  one: [it, this, that]
  many: [they, these, those, them]
  each: [each, all, "(each|all) of (them|these|which)"]
which: {which: [which, where, whose, "that (is|are|was|were|has|have)"]}
respectively: {respectively: [respectively, "resp(.|)"]}
number:
  "0": [zero]
  "1": [one]
  "2": [two]
  "3": [three]
  "4": [four]
  "5": [five]
  "6": [six]
  "7": [seven]
  "8": [eight]
  "9": [nine]
  "10": [ten]
  "11": [eleven]
  "12": [twelve, a dozen]
  "13": [thirteen]
  "14": [fourteen]
  "15": [fifteen]
  "16": [sixteen]
  "17": [seventeen]
  "18": [eighteen]
  "19": [nineteen]
  "20": [twenty]
  "30": [thirty]
  "40": [forty]
  "50": [fifty]
  "60": [sixty]
  "70": [seventy]
  "80": [eighty]
  "90": [ninety]
  "100": [one hundred, a hundred, one hundred and]
  "0.5": [and a half, half a]
numeral:
  "1": [i, ⅰ]
  "2": [ii, ⅱ]
  "3": [iii, ⅲ]
  "4": [iv, ⅳ, ivs]
  "4a": [4a, iva, ⅳa, four a]
  "4b": [4b, ivb, ⅳb, iv b, 4 b, four b]
  "5": [v, ⅴ]
  "6": [vi, ⅵ]
  "7": [vii, ⅶ]
  "8": [viii, ⅷ]
point: {point: [point]}
times: {times: [x, cmx, mmx, by]}
unit:
  "1": [mm, mms, "millimet(er|re)(s|)", ㎜]
  "10": [cm, cms, "centimet(er|re)(s|)", ㎝]
  "25.4": ["inch(es|)"]
bound:
  least: [at least, no (less|fewer) than, "≥", "> =", a minimum of]
  more: ["(more|greater|larger) than", exceeding, in excess of]
  less: [sub, "(less|smaller|fewer) than", "<", "≤", "< =", "(all|each|both) (under|below)"]
  most: [up to, upto, at most, "(no|none) (larger|more|greater|bigger) than", "(not|none|neither) exceeding", "none( of them| of which|) (over|above)"]
  about: [about, approximately, "approx(.|)", roughly, "ca(.|)", circa, almost, nearly, "just (under|over)", "(a |)total of", totaling, totalling, totally, "max(.|)"]
subcentimeter: {subcentimeter: ["(sub|infra)( |)centimet(er|re|ric)", "sub( |)cm"]}
quantity:
  "1": [single, solitary, unifocal, lone]
  "2": [both, pair of, couple of, bifocal]
  "2+": [multiple, several, few, some, scattered, many, various, multifocal, multicentric, a number of, a cluster of, multinodular]
  "4+": [numerous, innumerable, countless, myriad, "too (many|numerous)( to count|)", diffuse, disseminated, uncountable]
rank:
  largest: [largest, larger, biggest, bigger, dominant, greatest, principal, most (voluminous|prominent|conspicuous)]
  smallest: [smallest, smaller]
  first: [first, 1 st, former]
  next: [second, third, fourth, fifth, sixth, seventh, eighth, 2 nd, 3 rd, "(4|5|6|7|8) th", next, latter, last]
  other: ["other(s|)", remaining, remainder, rest]
  another: [one more, another, additional, further, separate]
  sample: [index, representative, reference, target, marker, "example(s|)", ones]
pointer:
  pointer: [series, "image(s|)", "(im|ima|img|se|ser|srs|sr|fig|figs)(.|)", "figure(s|)", "slice(s|)", grade, type, "version", "level(s|)"]
word:  # abbreviations whose period ends no sentence, and phrases whose parts would mislead
  foreign word: [der, und, mit, im, ohne, kein, keine, eine, ein, des, les, avec, sans, du, le, la, de, el, del, con, sin, los, las, y, en, di, della, nel, che, une, na, nie, się, em, com, não, het, een, van, och, ve]
  duration: ["(year|month|week|day|hour|minute)(s|)"]
  word: [e . g ., i . e ., i . v ., "(dr|incl|esp|cf|st|pt|ax|diam|ref|etc) .", "t (1|2)( w|)", "3 (d|t)", "w / wo", "f / u", "c / o", "y / o", "n / a",
    "(cm|mm) / (s|sec)", "centimeters per second", "cm(²|³)", mm hg, as before, as well, in size, in diameter, in addition, in total,
    "not only", "its (upper|lower|superior|inferior) pole", "largest (cross section|diameter|dimension|axis)", "greatest (diameter|dimension|axis|length|extent)", on the other hand, "secondary finding(s|)", "(since|in|of|last|from|on) may", "may (1|2|3|4|5|6|7|8|9|20)", "(no|without|little)( real|) doubt", "as (previously|described|above|detailed)", third of, "(anterior|posterior|medial|lateral) third", "in (the |)(first|second) (place|instance)", "one (third|half|quarter)", "two thirds"]
