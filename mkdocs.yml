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
  - Guides:
      - tutorial.md
      - embed.md
      - bots.md
      - simulate.md
      - odds.md
      - write-a-house-rule.md
      - check-a-rule.md
      - display.md
      - training.md
  - The game:
      - rules.md
      - presets.md
      - decks.md
      - house-rules.md
  - Reference:
      - concepts.md
      - api.md
      - hooks.md
      - notation.md
      - languages.md
      - errors.md
      - rule-files.md
      - formats.md
      - cli.md
      - performance.md
      - architecture.md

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
