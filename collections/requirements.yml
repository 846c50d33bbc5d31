---
# Lets this repository serve as an AWX project: the project update installs the checkout as a collection.
collections:
  - source: .
    type: dir
