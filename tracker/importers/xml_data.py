"""Finding one's way in XML."""

from lxml import etree

from rules.refusal import Refusal
from tracker.sheets.phrases import PLAIN_SIGNS


class Xml:
    """An element. Paths are XPath, and what is absent is empty."""

    def __init__(self, element: etree._Element) -> None:
        self._element = element

    def __getitem__(self, path: str) -> str:
        return " ".join(self._element.xpath(f"string({path})").translate(PLAIN_SIGNS).split())

    def each(self, path: str) -> list["Xml"]:
        return [*map(Xml, self._element.xpath(path))]

    def texts(self, path: str, part: str = ".") -> list[str]:
        return [each[part] for each in self.each(path)]


def parse_xml(text: str) -> Xml:
    if "<!ENTITY" in text:
        raise Refusal("this XML declares entities, which are never expanded here.")
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        return Xml(etree.fromstring(text.lstrip().encode(errors="replace"), parser))
    except etree.XMLSyntaxError as error:
        raise Refusal(f"this is not valid XML: {error.msg}.") from None
