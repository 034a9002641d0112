"""Words: the catalogues, the boards' names, and a phrase in English. See docs/languages.md."""
