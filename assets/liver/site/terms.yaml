header:
  impression: [panel view]
lesion:
  lesion: [nidus, niduses]
vague:
  vague: [target, bystander]
