// This takes the place of Sphinx's script, whose marks on search terms break MathML and SVG.
const SPHINX_HIGHLIGHT_ENABLED = false;
