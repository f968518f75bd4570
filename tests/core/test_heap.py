import random

import numpy as np

from damier.core.heap import heap_pop, heap_push


def test_items_leave_in_order_as_others_come():
    chance, heap, held = random.Random(1), np.empty(500, np.int64), []
    for _ in range(500):
        if held and chance.random() < 0.45:
            held.remove(least := min(held))
            assert heap_pop(heap, len(held)) == least
        else:
            heap_push(heap, len(held), item := chance.randrange(60))
            held.append(item)
