"""The Sphinx extension that book/_config.yml names: the theme, mathematics and the book's directives."""

import html
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from pacproofs import __version__
from pacproofs.publish import blocks, directives, domain, mathml, notebooks

logger = logging.getLogger(__name__)
_THEME = Path(__file__).with_name("theme")
# A browser would gladly start a line with the comma that follows a formula.
_PUNCTUATED = re.compile(r'<span class="inline-formula">(?:(?!</span>).)*+</span>[.,;:?)]+')
_CAPTION = re.compile(r'<figcaption class="from-cell">([^<]*)')


def _formula(node: nodes.Element, display: bool) -> str:
    try:
        return mathml.render(node.astext().strip(), display)
    except mathml.BadFormula as error:
        logger.warning(str(error), location=node)
        return mathml.as_code(node.astext())


def _visit_inline_math(translator: HTML5Translator, node: nodes.math) -> None:
    translator.body.append(_formula(node, display=False))
    raise nodes.SkipNode


def _visit_display_math(translator: HTML5Translator, node: nodes.math_block) -> None:
    translator.body += [translator.starttag(node, "div", CLASS="equation"), _formula(node, display=True)]
    if node.get("number"):
        translator.body.append(f'<span class="eqno">({get_node_equation_number(translator, node)})</span>')
    translator.body.append("</div>\n")
    raise nodes.SkipNode


def _wrap(first: nodes.Element, last: nodes.Element, opening: str, closing: str) -> None:
    parent = first.parent
    parent.insert(parent.index(first), nodes.raw("", opening, format="html"))
    parent.insert(parent.index(last) + 1, nodes.raw("", closing, format="html"))


def _fold_solutions(app: Sphinx, tree: nodes.document, page: str) -> None:
    for text in [box for box in tree.findall(nodes.container) if "solution-text" in box["classes"]]:
        check = text.next_node(descend=False, siblings=True)
        if isinstance(check, nodes.container) and "cell" in check["classes"]:
            _wrap(text, check, '<details class="solution"><summary>Solution</summary>', "</details>")
        else:
            logger.warning("a solution must be followed by a cell that checks it", location=text)


def _fit_content(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Let wide tables scroll, and typeset the captions that cells made."""
    for table in list(tree.findall(nodes.table)):
        _wrap(table, table, '<div class="scroll">', "</div>")
    for raw in list(tree.findall(nodes.raw)):
        try:
            markup = _CAPTION.sub(lambda found: f"<figcaption>{blocks.phrase(html.unescape(found[1]))}", raw.astext())
        except mathml.BadFormula as error:
            logger.warning(str(error), location=raw)
        else:
            raw[:] = [nodes.Text(markup)]


def _report_assertions(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A cell that only asserts would seem to have done nothing. Had an assertion failed, so would the build."""
    for cell in [box for box in tree.findall(nodes.container) if "cell" in box["classes"]]:
        count = len(re.findall(r"(?m)^\s*assert ", cell.astext()))
        if count and not any("cell_output" in part["classes"] for part in cell.findall(nodes.container)):
            outcome = "The assertion holds." if count == 1 else "The assertions hold."
            cell += nodes.paragraph("", outcome, classes=["cell_output", "line-facts"])


def _check_output(app: Sphinx, tree: nodes.document, page: str) -> None:
    for output in tree.findall(nodes.literal_block):
        if "stderr" in output["classes"]:
            logger.warning(f"a cell wrote: {output.astext()}", location=output)
    for image in tree.findall(nodes.image):
        if not image.get("alt"):
            logger.warning("an image needs alt text: see `show` in manual/writing.md", location=image)


def _page_context(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: nodes.document | None) -> None:
    notes = directives.notes_of(app.env, page)
    lacking = () if app.config.pacproofs_can_run else ("editor/editor.js", "review.js")
    context["page_scripts"] = [script for script in dict.fromkeys(notes["scripts"]) if script not in lacking]
    context["has_pdf"] = app.config.pacproofs_has_pdf
    if tree is not None:
        context["body"] = _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', context["body"])
        # Docutils gives the bibliography's entries a role that ARIA has withdrawn.
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')
        # MyST-NB's label would hide the toggle's own words from those who work by voice.
        context["body"] = context["body"].replace(' aria-label="Toggle hidden content"', "")
        claims = domain.domain_of(app)
        shown = [[claims.verified.claims[id] for id in claims.placement.shown[slot]] for slot in notes["slots"]]
        source = Path(app.env.doc2path(page)).read_text(encoding="utf-8")
        if notebooks.is_notebook(source):
            context["notebook"] = f"notebooks/{page}.ipynb"
            notebooks.write(source, claims.verified, shown, notes["values"], Path(app.outdir) / context["notebook"])


def _drop_unused_files(app: Sphinx, error: Exception | None) -> None:
    """Sphinx and its extensions add scripts and styles that no page loads, and that would need their licences."""
    for file in () if error else [*Path(app.outdir, "_static").glob("*.*"), Path(app.outdir, "searchindex.js")]:
        if not (_THEME / "static" / file.name).exists():
            file.unlink(missing_ok=True)


def _override_eval(app: Sphinx) -> None:
    app.add_role("eval", directives.RememberedValue(), override=True)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_theme("pacproofs", str(_THEME))
    app.add_html_math_renderer("mathml", (_visit_inline_math, None), (_visit_display_math, None))
    for flag in "draft", "can_run", "has_pdf":
        app.add_config_value(f"pacproofs_{flag}", False, "")
    app.add_config_value("pacproofs_claims_file", "", "")
    app.add_domain(domain.ClaimDomain)
    for name in *directives.SLOTS, *directives.SUMMARIES:
        app.add_directive(name, directives.FromClaims)
    app.add_directive("explorer", directives.Explorer)
    app.add_directive("check-box", directives.CheckBox)
    app.add_directive("review-box", directives.ReviewBox)
    app.add_directive("exercise", directives.Exercise)
    app.add_directive("solution", directives.Solution)
    app.add_role("claim", directives.ClaimLink())
    app.connect("builder-inited", _override_eval)
    for transform in _fold_solutions, _fit_content, _report_assertions, _check_output, domain.fill_markers:
        app.connect("doctree-resolved", transform)
    app.connect("html-page-context", _page_context)
    app.connect("build-finished", _drop_unused_files, priority=900)
    app.connect("build-finished", domain.write_claim_files, priority=901)
    return {"version": __version__, "parallel_read_safe": False}
