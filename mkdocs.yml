site_name: unoengine
site_description: The rules of UNO as an immutable Python library.
copyright: MIT license. UNO is a trademark of Mattel; this project is unofficial.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

exclude_docs: |
  *.py
  __pycache__/

nav:
  - index.md
  - tutorial.md
  - concepts.md
  - The game:
      - rules.md
      - presets.md
      - regular-deck.md
      - editions.md
      - house-rules.md
  - Guides:
      - make-a-deck.md
      - write-a-house-rule.md
      - check-a-rule.md
      - embed.md
      - front-end.md
      - display.md
      - bots.md
      - expert.md
      - simulate.md
      - fast.md
      - training.md
  - Reference:
      - api.md
      - hooks.md
      - notation.md
      - languages.md
      - errors.md
      - rule-files.md
      - formats.md
      - cli.md
  - The library itself:
      - architecture.md
      - performance.md
      - testing.md

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            members_order: source
            heading_level: 3

validation:
  omitted_files: warn
  anchors: warn
