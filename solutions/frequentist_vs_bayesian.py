from scipy.special import betainc


def coin_ml(k: int, n: int) -> float:
    return k / n


def coin_mmse(k: int, n: int) -> float:
    def mass(a: int, b: int) -> float:
        return float(betainc(a, b, 3 / 4) - betainc(a, b, 1 / 4))

    return (k + 1) / (n + 2) * mass(k + 2, n - k + 1) / mass(k + 1, n - k + 1)


def coin_map(k: int, n: int) -> float:
    return min(max(k / n, 1 / 4), 3 / 4)


def all_heads_mmse(n: int) -> float:
    return (n + 1) * (3.0 ** (n + 2) - 1) / (4 * (n + 2) * (3.0 ** (n + 1) - 1))


def coin_mmse_limit(theta: float) -> float:
    return min(max(theta, 1 / 4), 3 / 4)
