site_name: Flakeline for Python
docs_dir: pages
site_dir: ../../../target/reference/python
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
plugins:
  - mkdocstrings:
      handlers:
        python:
          paths: [..]
          options:
            show_if_no_docstring: true
            show_signature_annotations: true
            show_source: false
            show_submodules: true
