def prove(c, g, d):
    return None


def some_element(c, g, d):
    return None
