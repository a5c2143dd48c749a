def standard(c, a):
    return []


def intervals(c, t, m):
    return []
