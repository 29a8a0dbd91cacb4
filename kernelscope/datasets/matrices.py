"""An example of a distance matrix."""

from functools import cache

import numpy as np

_EARTH_RADIUS = 6371  # km
# By continent: each city's latitude and longitude.
_CITIES = {
    "Europe": {"London": (51.5, -0.1), "Madrid": (40.4, -3.7), "Rome": (41.9, 12.5), "Oslo": (59.9, 10.8)},
    "Africa": {"Lagos": (6.5, 3.4), "Nairobi": (-1.3, 36.8), "Luanda": (-8.8, 13.2), "Durban": (-29.9, 31.0)},
    "Asia": {
        "Delhi": (28.6, 77.2),
        "Bangkok": (13.8, 100.5),
        "Beijing": (39.9, 116.4),
        "Tokyo": (35.7, 139.7),
    },
    "Americas": {
        "Chicago": (41.9, -87.6),
        "Miami": (25.8, -80.2),
        "Quito": (-0.2, -78.5),
        "Lima": (-12.0, -77.0),
    },
}


@cache
def cities_csv() -> bytes:
    """Kilometres along the Earth's surface, which no points in a flat space can have between them."""
    names = [(city, continent) for continent, cities in _CITIES.items() for city in cities]
    north, east = np.radians([place for cities in _CITIES.values() for place in cities.values()]).T
    points = np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    distances = _EARTH_RADIUS * np.arccos((points @ points.T).clip(-1, 1))
    rows = [["city", "continent", *(city for city, _ in names)]]
    rows += [[*name, *(f"{km:.0f}" for km in row)] for name, row in zip(names, distances, strict=True)]
    return "".join(",".join(row) + "\n" for row in rows).encode()
