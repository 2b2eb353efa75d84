"""Units of measure."""

import re

# What a model may write after a number, having seen texts that spell a unit in another way than their graph.
WORDS = frozenset(
    re.findall(
        r"\S+",
        """mm millimetres millimeters cm centimetre centimetres centimeter centimeters m metre metres meter meters
        km kms kilometre kilometres kilometer kilometers g grams kg kgs kilograms k kelvin kelvins degrees litre litres
        liter liters s sec second seconds minutes days square sq cubic per /""",
    )
)
_SCALES = ("Celsius", "Fahrenheit")


def written(unit: str) -> str:
    """DBpedia's `kilometrePerSeconds` is kilometres per second. A symbol such as kWh stays as it is."""
    if not re.fullmatch(r"[a-z]{3,}(?:[A-Z][a-z]{2,})+", unit):
        return unit
    spaced = " ".join(word if word in _SCALES else word.lower() for word in re.split(r"(?=[A-Z])", unit))
    if spaced.endswith("s"):
        spaced = re.sub(r"(?<!s)( per .*)s$", r"s\1", spaced)
    return re.sub(r"^degree ", "degrees ", spaced)
