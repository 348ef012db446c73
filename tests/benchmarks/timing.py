from time import perf_counter, sleep


def best_time(function, *arguments, repeats=3):
    """The result, and the shortest time in seconds. A run of over five seconds is not repeated."""
    times = []
    while len(times) < repeats and sum(times) < 5:
        sleep(0.2)  # lets the previous runner's worker threads stop spinning
        began = perf_counter()
        result = function(*arguments)
        times.append(perf_counter() - began)
    return result, min(times)
