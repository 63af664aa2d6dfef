"""A Sphinx site whose TableGen blocks are live.

    npx tdlab copy _static/tdlab
    sphinx-build . _build
    python3 -m http.server --bind 127.0.0.1 --directory _build
"""

project = "A toy machine"
html_static_path = ["_static"]
exclude_patterns = ["_build", "_static"]

# This is all that tdlab needs. For blocks that are marked as plain text, as those of LLVM's
# manual are, give "data-upgrade" the value ".highlight-text", and "data-options" the value "optional".
html_js_files = [("tdlab/embed.js", {"defer": "defer", "data-upgrade": ""})]
