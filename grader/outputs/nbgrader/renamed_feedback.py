"""`fetch_feedback` asks for a page by the name that was submitted, and ours has the original."""

from pathlib import Path
from typing import Any

from nbgrader.exchange.default import Exchange
from nbgrader.utils import notebook_hash


def forward_feedback(converter: Any, submitted: Path, notebook: str) -> None:
    """Leave a link in the exchange, which leads nowhere until the feedback is released."""
    secret = submitted.with_name("submission_secret.txt")
    course = Path(Exchange(parent=converter).root, converter.coursedir.course_id)
    if submitted.stem == notebook or not secret.is_file() or not course.is_dir():
        return
    link, page = (
        f"{notebook_hash(secret=secret.read_text(), notebook_id=name)}.html"
        for name in (submitted.stem, notebook)
    )
    folder = course / "feedback"
    if not folder.exists():
        folder.mkdir()
        folder.chmod(0o2771 if converter.coursedir.groupshared else 0o711)  # as nbgrader does
    if not (folder / link).is_symlink():
        (folder / link).symlink_to(page)
