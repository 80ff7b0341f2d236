"""What the data of an invented exercise are said to be. A story suits a shape of support."""

from dataclasses import dataclass

from grader.invention.models import Model
from grader.invention.symbols import THETA
from grader.language import Text


@dataclass(frozen=True)
class Story:
    title: Text
    scene: Text
    one: Text  # what an observation is
    many: Text


def _story(english: str, french: str) -> Story:
    return Story(*map(Text, english.split(" | "), french.split(" | ")))


_POSITIVE = (
    _story(
        "Ball bearings | A test rig runs ball bearings until they seize. | lifetime | lifetimes",
        "Roulements à billes | Un banc d'essai fait tourner des roulements jusqu'à la casse. | "
        "durée de vie | durées de vie",
    ),
    _story(
        "Wind on a ridge | Before a turbine is built on a ridge, a mast measures the wind there. | "
        "speed | speeds",
        "Le vent sur une crête | Avant d'installer une éolienne sur une crête, on y mesure le "
        "vent. | vitesse | vitesses",
    ),
    _story(
        "A fading signal | A receiver logs the amplitude of a radio signal that fades at random. | "
        "amplitude | amplitudes",
        "Un signal qui s'évanouit | Un récepteur relève l'amplitude d'un signal radio sujet à des "
        "évanouissements. | amplitude | amplitudes",
    ),
    _story(
        "Summer storms | A rain gauge records the depth of water that each summer storm brings. | "
        "depth | depths",
        "Orages d'été | Un pluviomètre enregistre la hauteur d'eau de chaque orage d'été. | "
        "hauteur | hauteurs",
    ),
    _story(
        "Glass fibres | A laboratory pulls on glass fibres, and notes the load that breaks each. | "
        "load | loads",
        "Fibres de verre | Un laboratoire tire sur des fibres de verre et note la charge qui rompt "
        "chacune. | charge | charges",
    ),
)
_ABOVE_A_THRESHOLD = (
    _story(
        "Large claims | A reinsurer sees only the claims that exceed a known threshold. | claim | "
        "claims",
        "Gros sinistres | Un réassureur ne voit que les sinistres dont le montant dépasse un seuil "
        "connu. | montant | montants",
    ),
    _story(
        "Floods | A gauge records the peak of a river each time it rises above its banks. | "
        "height | heights",
        "Crues | Une station relève la hauteur d'une rivière chaque fois qu'elle sort de son "
        "lit. | hauteur | hauteurs",
    ),
    _story(
        "Gravel in a sieve | A quarry measures the stones that a sieve of known mesh holds back. | "
        "diameter | diameters",
        "Du gravier dans un tamis | Une carrière mesure les cailloux que retient un tamis de "
        "maille connue. | diamètre | diamètres",
    ),
)
_BOUNDED = (
    _story(
        "A rainwater tank | A gardener reads the level in a rainwater tank, which is never quite "
        "empty nor quite full. | level | levels",
        "Une citerne | Un jardinier relève le niveau d'une citerne, qui n'est jamais tout à fait "
        "vide ni tout à fait pleine. | niveau | niveaux",
    ),
    _story(
        "Where a cable breaks | Cables of one length are stretched until they break, at some "
        "distance from their fixed end. | distance | distances",
        "Où rompt un câble | Des câbles de même longueur sont tendus jusqu'à rompre, à une "
        "certaine distance de leur attache. | distance | distances",
    ),
)
_SIGNED = (
    _story(
        "Drifting clocks | Clocks from one batch are compared with a reference after a month. "
        "Some are ahead, and some behind. | offset | offsets",
        "Des horloges qui dérivent | Au bout d'un mois, on compare à une référence les horloges "
        "d'un même lot. Certaines avancent, d'autres retardent. | écart | écarts",
    ),
    _story(
        "Winter nights | A weather station notes the lowest temperature of each winter night. | "
        "temperature | temperatures",
        "Nuits d'hiver | Une station météorologique note la température la plus basse de chaque "
        "nuit d'hiver. | température | températures",
    ),
    _story(
        "A noisy amplifier | An engineer samples the voltage at the output of a noisy amplifier. | "
        "voltage | voltages",
        "Un amplificateur bruité | Une ingénieure échantillonne la tension à la sortie d'un "
        "amplificateur bruité. | tension | tensions",
    ),
)
_UNKNOWN_CEILING = (
    _story(
        "The reach of a beacon | A drone notes its distance from a beacon whenever it hears it. "
        "The beacon's reach is not known. | distance | distances",
        "La portée d'une balise | Un drone note à quelle distance il se trouve d'une balise chaque "
        "fois qu'il la capte. On ignore la portée de celle-ci. | distance | distances",
    ),
    _story(
        "The end of a spectrum | A source emits particles whose energy cannot exceed some unknown "
        "limit. | energy | energies",
        "Le bout d'un spectre | Une source émet des particules dont l'énergie ne peut dépasser une "
        "limite inconnue. | énergie | énergies",
    ),
)
_UNKNOWN_FLOOR = (
    _story(
        "The shortest delay | Probes cross a network. Queues hold them up, but none can beat the "
        "unknown delay of the empty path. | delay | delays",
        "Le délai le plus court | Des sondes traversent un réseau. Les files d'attente les "
        "retardent, mais aucune ne fait mieux que le délai, inconnu, du chemin à vide. | délai | "
        "délais",
    ),
    _story(
        "A reserve price | An auction house publishes its sale prices, but not the reserve below "
        "which it never sells. | price | prices",
        "Un prix de réserve | Une maison de ventes publie ses prix d'adjudication, mais pas le "
        "prix de réserve sous lequel elle ne vend jamais. | prix | prix",
    ),
)
_COUNTS = (
    _story(
        "Retransmissions | A radio link counts how many times it has to repeat each message. | "
        "count | counts",
        "Retransmissions | Une liaison radio compte combien de fois elle doit répéter chaque "
        "message. | décompte | décomptes",
    ),
    _story(
        "Orchids in a meadow | A botanist counts the orchids in plots of equal size. | count | "
        "counts",
        "Des orchidées dans un pré | Une botaniste compte les orchidées de parcelles de même "
        "surface. | décompte | décomptes",
    ),
    _story(
        "Bursts of packets | Packets reach a switch in bursts, and it counts those in each "
        "burst. | count | counts",
        "Rafales de paquets | Des paquets arrivent par rafales à un commutateur, qui compte ceux "
        "de chaque rafale. | décompte | décomptes",
    ),
)
_BOUNDED_COUNTS = (
    _story(
        "Ratings | Customers rate a service on a short scale of whole numbers. | rating | ratings",
        "Avis de clients | Des clients notent un service sur une courte échelle de nombres "
        "entiers. | note | notes",
    ),
    _story(
        "Busy lines | Now and then, a small exchange counts how many of its lines are busy. | "
        "count | counts",
        "Lignes occupées | De temps à autre, un petit central compte ses lignes occupées. | "
        "décompte | décomptes",
    ),
)


def stories_for(model: Model) -> tuple[Story, ...]:
    low, high = model.support.low, model.support.high
    if model.is_discrete:
        if high:
            return _BOUNDED_COUNTS
        return _COUNTS if low and low.constant else _COUNTS[:2]  # no burst is empty
    if model.transformation.low is None:
        return _SIGNED
    if high and high.has(THETA):
        return _UNKNOWN_CEILING
    if low and low.has(THETA):
        return _UNKNOWN_FLOOR
    if high:
        return _BOUNDED
    return _ABOVE_A_THRESHOLD if model.transformation.low else _POSITIVE
