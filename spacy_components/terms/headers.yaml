# A header word counts before a colon, or on a line of its own.
header:
  history: [history, hx, "indication(s|)", "reason(s|)", "reason for( the|) (exam|examination|study|consultation|referral|request|scan)", clinical, ci, question, referral,
    "clinical (history|information|data|details|notes|statement|question|indication|diagnosis|dx|course|context|summary|findings|impression|background|problem|info)",
    "(signs and |)symptoms", "(provisional|admitting|referring|working|preoperative) diagnosis", background, context, procedure being followed, complaint, anamnesis, request, pmh]
  technique: [technique, "method(s|)", protocol, "technical (data|details|quality)", procedure, exam, examination]
  comparison: ["comparison(s|)", comp, priors, "(prior|previous) (exam|exams|study|studies|imaging)"]
  findings: [findings, report, "result(s|)", description, original report, "(study|scan) (reveals|revealed)"]
  impression: ["impression(s|)", imp, "conclusion(s|)", opinion, "in (summary|conclusion)", "(final|radiological|radiologic|imaging) diagnosis", decision, synthesis]
  field or impression: ["comment(s|)", assessment, interpretation, summary]
  history or impression: [diagnosis, dx]
  addendum: [addendum, addenda, correction, amendment, "(amended|supplementary|corrected) report", erratum]
  recommendation: ["recommendation(s|)", rec, advice, plan, "suggestion(s|)"]
  legend: [key, legend, glossary, "definitions", "(li rads|optn) (categories|classes|category definitions|reference)"]
