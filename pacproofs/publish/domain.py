"""Claims as a Sphinx domain: where each is shown, what search finds, and the HTML behind each marker."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import Domain, ObjType
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from pacproofs.publish import blocks, records, stored_run
from pacproofs.publish.directives import generated
from pacproofs.publish.mathml import BadFormula
from pacproofs.publish.placement import Placement, place

logger = logging.getLogger(__name__)


class ClaimDomain(Domain):
    name = "claim"
    label = "Claim"
    object_types: ClassVar[dict[str, ObjType]] = {"claim": ObjType("claim")}  # type: ignore[misc]
    initial_data: ClassVar[dict[str, Any]] = {"pages": {}}  # type: ignore[misc]

    @cached_property
    def verified(self) -> records.Verified:
        stored = self.env.config.pacproofs_claims_file
        return stored_run.load(Path(stored) if stored else None)

    @cached_property
    def placement(self) -> Placement:
        slots = [slot for _, notes in sorted(self.data["pages"].items()) for slot in notes["slots"]]
        if not slots and self.env.config.pacproofs_draft:
            return Placement({})
        placement = place(slots, self.verified.claims)
        for problem in placement.problems:
            logger.warning(problem)
        unplaced = [id for id in self.verified.claims if id not in placement.page_of]
        if unplaced and not self.env.config.pacproofs_draft:
            logger.warning(f"no page shows {', '.join(unplaced)}")
        return placement

    def clear_doc(self, docname: str) -> None:
        self.data["pages"].pop(docname, None)

    def resolve_any_xref(self, *arguments: Any) -> list[Any]:
        return []

    def get_type_name(self, type: ObjType, primary: bool = False) -> str:
        return "claim"

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for id, page in self.placement.page_of.items():
            yield id, f"{id}: {self.verified.claims[id].title}".replace("$", ""), "claim", page, id, 0

    def html(self, template: str, page: str, **values: Any) -> str:
        def address(id: str) -> str:
            home = self.placement.page_of.get(id, page)
            return f"{relative_uri(f'{page}.html', f'{home}.html')}#{id}"

        root, can_run = "../" * page.count("/"), self.env.config.pacproofs_can_run
        return blocks.render(template, self.verified, address, root=root, can_run=can_run, **values)


def domain_of(app: Sphinx) -> ClaimDomain:
    domain = app.env.get_domain("claim")
    assert isinstance(domain, ClaimDomain)
    return domain


def fill_markers(app: Sphinx, tree: nodes.document, page: str) -> None:
    domain = domain_of(app)
    for marker in list(tree.findall(generated)):
        arguments, markup, remaining = marker["arguments"], "", False
        if marker["slot"] is not None:
            slot = domain.data["pages"][page]["slots"][marker["slot"]]
            arguments, remaining = domain.placement.shown[slot], slot.kind == "remaining-claims"
            remaining &= not isinstance(marker.previous_sibling(), nodes.title)
        if marker["template"] == "link" and arguments[0] not in domain.verified.claims:
            logger.warning(f"there is no claim {arguments[0]}", location=marker)
        elif marker["template"] == "lines" and not all(domain.verified.calculations([id]) for id in arguments or [""]):
            logger.warning("name claims whose calculations a paper prints", location=marker)
        else:
            try:
                markup = domain.html(marker["template"], page, arguments=arguments, remaining=remaining).strip()
            except BadFormula as error:
                logger.warning(str(error), location=marker)
        marker.replace_self(nodes.raw("", markup, format="html"))


def write_stable_links(app: Sphinx, error: Exception | None) -> None:
    """claim/ID.html leads to the claim, so that a link outlives any change of chapters."""
    if error is None:
        domain, folder = domain_of(app), Path(app.outdir) / "claim"
        folder.mkdir(exist_ok=True)
        for id in domain.placement.page_of:
            (folder / f"{id}.html").write_text(domain.html("forward", f"claim/{id}", id=id), encoding="utf-8")
