# %% [markdown]
# # 06. Choosing k honestly
#
# With the seeds, we knew that there were three varieties. With your own data, nobody will tell you.
# **How many clusters are there, and are there any at all?**
#
# After this lesson you can:
#
# - build four ways to choose $k$: the elbow, the silhouette, the gap statistic and stability;
# - say which of them can answer "there are no clusters";
# - build a test for a valley between two clusters, and count groups with it;
# - tell natural clusters from a useful segmentation.
#
# About 75 minutes. You need lessons [04](04_evaluating_clusters.ipynb) and
# [05](05_pca_and_tsne.ipynb).

# %%
import textwrap
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin, silhouette_score
from sklearn.preprocessing import StandardScaler

import course

course.use_style()
K_RANGE = range(1, 7)


def fit(X, k):
    return KMeans(n_clusters=k, n_init=3, random_state=0).fit(X)  # few restarts: we fit a lot


# %% [markdown]
# ## Three test cases
#
# Before you trust a method, try it where you know the answer. We use three clear blobs, the wheat
# seeds, and pure **noise**, which in this lesson means points scattered evenly.


# %%
def three_blobs(distance):
    """Blobs with a standard deviation of 1, on the corners of a triangle with sides this long."""
    corners = distance * np.array([[-0.5, -0.29], [0.5, -0.29], [0, 0.58]])
    return np.repeat(corners, 60, axis=0) + np.random.default_rng(0).normal(size=(180, 2))


blobs = three_blobs(distance=7)
seeds = StandardScaler().fit_transform(course.load_seeds().drop(columns="variety"))
noise = np.random.default_rng(0).uniform(size=(300, 2))
cases = {"blobs": blobs, "seeds": seeds, "noise": noise}

# %% [markdown]
# **Predict.** We ask K-Means for three clusters in each. What will it do with the noise?

# %%
fig, axes = plt.subplots(1, 3, figsize=(9, 3.2))
for ax, (name, X) in zip(axes, cases.items()):
    flat = X if X.shape[1] == 2 else PCA(n_components=2).fit_transform(X)
    course.plot_clusters(flat, fit(X, 3).labels_, ax=ax, size=4)
    ax.set(title=name if flat is X else f"{name} (PCA map)", xticks=[], yticks=[])
    ax.set_aspect("equal", adjustable="datalim")
course.show("Three clusters each in blobs, seeds and noise. Even the noise looks tidily divided.")

# %% [markdown]
# It makes three tidy clusters, with no complaint. Colour is persuasive: once the points are
# painted, you see groups. So a picture of the result proves nothing, and we need evidence of
# another kind.
#
# ## Four methods
#
# ### The elbow
#
# Lesson 04 found the elbow by eye. To make it a rule, compare what each cluster gains with what the
# next one gains. The elbow is where a large gain is followed by a small one. This rule can choose
# neither 1 nor the last $k$ tried.


# %%
def inertias(X):
    return pd.Series({k: fit(X, k).inertia_ for k in K_RANGE})


def elbow(inertia):
    gain = -inertia.diff()  # gain[k] is the drop from k - 1 clusters to k
    return (gain / gain.shift(-1)).idxmax()  # shift(-1) fetches the next gain


print(inertias(blobs).round().to_dict())
print("elbow at", elbow(inertias(blobs)))

# %% [markdown]
# The inertia plunges until $k = 3$, and then only creeps.
#
# ### The silhouette
#
# Pick the $k$ with the highest mean silhouette. It needs a neighbouring cluster, so it starts at 2.


# %%
def silhouettes(X):
    return pd.Series({k: silhouette_score(X, fit(X, k).labels_) for k in K_RANGE[1:]})


print(silhouettes(blobs).round(2).to_dict())

# %% [markdown]
# Again 3. But notice that neither rule *can* answer 1. They assume that there are clusters, and
# only ask how many.
#
# ### The gap statistic
#
# The inertia falls with $k$ even in noise. The **gap statistic** asks whether yours falls *more*.
# It fills a box around your data with random points, clusters those too, and compares:
#
# $$\text{gap}(k) = \text{mean of } \log(\text{inertia of noise}) - \log(\text{inertia of the data})$$
#
# Here log is the natural logarithm, `np.log`. A difference of logarithms measures a ratio, so the
# units drop out. We first rotate the data with PCA, keeping all components. That changes no
# distance, and it helps the box to fit long, tilted data. It can also spoil a good fit: our square of
# noise gets turned, and the box around it has empty corners.


# %%
def noise_inertias(X, n_sets=8):
    """One row per set of noise, and one column per k."""
    turned = PCA().fit_transform(X)
    low, high = turned.min(axis=0), turned.max(axis=0)
    rng = np.random.default_rng(1)
    return pd.DataFrame([inertias(rng.uniform(low, high, turned.shape)) for _ in range(n_sets)])


def gaps(X):
    logs = np.log(noise_inertias(X))
    error = logs.std(ddof=0) * np.sqrt(1 + 1 / len(logs))
    return pd.DataFrame({"gap": logs.mean() - np.log(inertias(X)), "error": error})


# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4))
lines = left.plot(np.log(noise_inertias(blobs)).T, color="grey", lw=1)
lines[0].set_label("eight sets of noise")
left.plot(np.log(inertias(blobs)), "o-", label="the blobs")
left.set(xlabel="k", ylabel="log of the inertia")
left.legend()
blob_gaps = gaps(blobs)
right.errorbar(blob_gaps.index, blob_gaps["gap"], blob_gaps["error"], marker="o", capsize=4)
right.set(xlabel="k", ylabel="gap")
course.show("At k = 3 the blobs' inertia dives far below that of noise, so the gap peaks there.")

# %% [markdown]
# The gap on the right is the height between the curves on the left. It peaks at 3, where K-Means
# finds something in the blobs that the noise does not have. The box never fits exactly, so even a
# single cloud has a gap above 0. Look for a *rise* over the gap at $k = 1$.
#
# The short bars show the **error**: how much the result varies from one set of noise to the next.
# Smaller differences mean little. So we choose the *smallest* $k$ whose gap is within one error of
# the highest. That can be 1.
#
# **Exercise: the gap.** `data` holds one inertia per $k$. `noise` is a NumPy array with one row per
# noise set and one column per $k$. Return one gap per $k$.


# %% tags=["exercise"]
def gap_values(data, noise):
    """The gap for each k."""
    # BEGIN SOLUTION
    return np.log(noise).mean(axis=0) - np.log(data)
    # END SOLUTION: return ...


course.check("gap_values", gap_values)

# %% [markdown]
# **Exercise: the rule.** Both arrays start at $k = 1$. Find the highest gap, and subtract its
# error. Return the smallest $k$ whose gap is at least that.


# %% tags=["exercise"]
def simplest_good_k(gaps, errors):
    """The smallest k that is within one error of the highest gap."""
    # BEGIN SOLUTION
    best = np.argmax(gaps)
    return np.argmax(gaps >= gaps[best] - errors[best]) + 1
    # END SOLUTION: return ...


course.check("simplest_good_k", simplest_good_k)

# %% [markdown]
# ### Stability
#
# Real groups should turn up again in another sample. So split the rows into two random halves, and
# fit a model to each. Let both models label *all* the rows, and compare them with the ARI. The mean
# over several splits is the **stability**. Drawing new samples from your own data like this is
# called **resampling**.


# %%
def stabilities(X, n_splits=6):
    rng = np.random.default_rng(0)
    splits = [np.array_split(rng.permutation(X), 2) for _ in range(n_splits)]

    def stability(k):
        both = [(fit(a, k).predict(X), fit(b, k).predict(X)) for a, b in splits]
        return np.mean([adjusted_rand_score(*labelings) for labelings in both])

    return pd.Series({k: stability(k) for k in K_RANGE[1:]})


print(stabilities(blobs).round(2).to_dict())

# %% [markdown]
# With $k = 3$ the halves agree fully. With 2, K-Means must merge two blobs, and luck decides which.
# With more than 3, luck decides where to cut.
#
# **Exercise: has anything changed?** You have last year's centres and this year's. Label the rows
# of `X` with each set, and return the ARI between the two. `pairwise_distances_argmin(X, centers)`
# is scikit-learn's assign step.

# %% tags=["claims"]
assert stabilities(blobs)[3] == 1 and stabilities(blobs).drop(3).max() < 0.9


# %% tags=["exercise"]
def agreement(X, old_centers, new_centers):
    """The ARI between the groupings of X that the two sets of centres make."""
    # BEGIN SOLUTION
    old, new = pairwise_distances_argmin(X, old_centers), pairwise_distances_argmin(X, new_centers)
    return adjusted_rand_score(old, new)
    # END SOLUTION: return ...


course.check("agreement", agreement)

# %% [markdown]
# ## The vote
#
# Let us put all four to work. **Predict.** They will agree on the blobs. What will each say about
# the seeds, and about the noise?


# %%
def evidence(X):
    return gaps(X).assign(inertia=inertias(X), silhouette=silhouettes(X), stability=stabilities(X))


def vote(table):
    bar = table["gap"].max() - table["error"][table["gap"].idxmax()]
    return {
        "elbow": elbow(table["inertia"]),
        "silhouette": table["silhouette"].idxmax(),
        "gap": table.index[table["gap"] >= bar][0],
        "stability": table["stability"].idxmax(),
    }


tables = {name: evidence(X) for name, X in cases.items()}
pd.DataFrame({name: vote(table) for name, table in tables.items()}).T

# %%
fig, axes = plt.subplots(1, 3, figsize=(9, 3.2), sharex=True)
for ax, column in zip(axes, ["silhouette", "gap", "stability"]):
    for (name, table), marker in zip(tables.items(), course.MARKERS):
        ax.plot(table[column], marker=marker, label=name)
    ax.set(title=column, xlabel="k", xticks=K_RANGE)
fig.legend(*axes[0].get_legend_handles_labels(), loc="outside right upper")
course.show("Three scores against k. Blobs peak sharply at 3. The gap of the noise is flat.")

# %% [markdown]
# **On the blobs, all agree.** When clusters are this clear, any method will do.
#
# **On the seeds, they disagree.** The best two-way cut parts large seeds from small ones, and some
# methods prefer to cut the small ones again. An honest report says so: "two or three". Do not quote
# only the method that gave the answer you hoped for.
#
# **On the noise, three of the four find clusters.** The silhouette reaches 0.40 at $k = 4$, as high
# as the three clusters of seeds. So no fixed silhouette means "good": with only two features, even
# noise gets that far. The result is fairly stable too, because a square tends to be cut into
# quarters. Only the gap says 1, because only the gap asks what noise would score.

# %% tags=["claims"]
votes = {name: vote(table) for name, table in tables.items()}
assert set(votes["blobs"].values()) == {3} and set(votes["seeds"].values()) == {2, 3}
assert votes["noise"] == {"elbow": 4, "silhouette": 4, "gap": 1, "stability": 4}
says(f"reaches {tables['noise'].silhouette[4]:.2f} at")
assert abs(tables["noise"].silhouette[4] - tables["seeds"].silhouette[3]) < 0.01

# %% [markdown]
# ## When does each method notice?
#
# Between one cloud and three clear blobs lies a grey zone. In this explorer you pull the blobs
# apart. The distance is in standard deviations, and a ring marks each method's choice.
#
# **Predict.** At what distance will *you* first see three groups? Will the gap be earlier or later?

# %%
from course.explorers.choosing_k import pull_apart

clouds = {distance: three_blobs(distance) for distance in range(7)}
found = {d: evidence(clouds[d]) for d in course.progress_bar(clouds, "Weighing the evidence")}
pull_apart(clouds, found, {d: vote(table) for d, table in found.items()})

# %% [markdown]
# **Try this.**
#
# 1. At distance 0 there is one cloud. The gap says 1. The elbow and the silhouette say 3, as they
#    do at every distance, so their vote alone tells you nothing. Watch how high the silhouette
#    gets, and how sharp the elbow is.
# 2. At distance 2 there are three groups, but the gap still says 1. "No evidence of clusters" does
#    not prove that there are none. They may just overlap too much.
# 3. From distance 3, all four agree. Can you see the groups yet? By 6, every curve has a sharp
#    corner.

# %% tags=["claims"]
assert [vote(found[d])["gap"] for d in clouds] == [1, 1, 1, 3, 3, 3, 3]
assert all(vote(table)["silhouette"] == vote(table)["elbow"] == 3 for table in found.values())
assert set(vote(found[3]).values()) == {3}

# %% [markdown]
# ## Look for a valley
#
# The gap statistic can say 1, but it compares your data with an evenly filled box. Real clouds are
# seldom boxes. Here is a single cloud with five features, each with many small values and a long
# tail of large ones, like incomes. Now even the gap finds clusters.

# %%
lopsided = StandardScaler().fit_transform(np.random.default_rng(0).lognormal(size=(300, 5)))
pd.DataFrame([vote(evidence(lopsided))], index=["lopsided"])

# %% [markdown]
# So let us ask more directly what we mean by two groups. Walk from the middle of one to the middle of
# the other. If they stand apart, the crowd thins out on the way, and then thickens again: you cross
# a **valley**. One cloud may be round, flat or lopsided, but unless it is bent, the walk
# shows a single hump.
#
# To see the walk, we cast each point's shadow on the line through two centres, as lesson 05 did for
# PCA. We measure along that line so that one centre is at 0 and the other at 1. Then we count the
# points in three equally wide strips: one around each centre, and one between them.


# %%
STRIPS = [-0.25, 0.25, 0.75, 1.25]


def positions(A, B):
    """Where the points of two clusters lie on the line from A's centre (0) to B's centre (1)."""
    start = A.mean(axis=0)
    line = B.mean(axis=0) - start
    return (np.vstack([A, B]) - start) @ line / (line @ line)


def strip_counts(A, B):
    return np.histogram(positions(A, B), bins=STRIPS)[0]


# %% [markdown]
# **Predict.** We take two of K-Means' three clusters in the blobs, and two in the noise. In which
# will the middle strip be nearly empty?

# %%
fig, axes = plt.subplots(1, 2, figsize=(9, 3), sharey=True)
for ax, name in zip(axes, ["blobs", "noise"]):
    X, labels = cases[name], fit(cases[name], 3).labels_
    A, B = X[labels == 0], X[labels == 1]
    ax.hist(positions(A, B), bins=np.arange(-0.75, 1.8, 0.125))
    ax.vlines(STRIPS, 0, 1, transform=ax.get_xaxis_transform(), color="black", ls=":")
    ax.set(title="{}: {}, {} and {} points".format(name, *strip_counts(A, B)))
    ax.set(xlabel="position on the line between the centres", xticks=[0, 0.5, 1])
axes[0].set_ylabel("points")
course.show("Two humps with a deep valley for the blobs, and one broad hump for the noise.")

# %% [markdown]
# The blobs have a deep valley. The noise has one short bar, which could fool the eye, but its middle
# strip as a whole is about as full as the others.
#
# ### Could it be luck?
#
# In a small sample, a strip can be thin by chance. Suppose that the strips hold 12, 1 and 9 points.
# A valley must be lower than *both* sides, so we compare the middle with the lower side: 1 against 9.
#
# If there were no valley, each of those 10 points would be at least as likely to land in the middle
# strip as in the side strip. At worst, it is a toss of a fair coin. Ten tosses can fall in
# $2^{10} = 1024$ ways. One of them has no heads, and ten have a single head. So luck gives a middle
# strip this empty 11 times in 1024, or about 1% of the time.
#
# Such a chance is called a **p-value**: how often luck alone would give a result at least as
# striking as yours. The smaller it is, the harder it is to blame luck. SciPy's `binom.cdf` does the counting.


# %%
def p_value(left, middle, right):
    """The chance of a middle strip this empty, if there were no valley."""
    return binom.cdf(middle, middle + min(left, right), 0.5)


print("12, 1, 9:   ", round(p_value(12, 1, 9), 4))
print("12, 6, 9:   ", round(p_value(12, 6, 9), 4))
print("120, 60, 90:", round(p_value(120, 60, 90), 4))

# %% [markdown]
# Look at the last two lines. The same shallow dip means nothing among a few points, and a good deal
# among ten times as many. We are going to test many pairs of clusters, and each test gives luck
# another try. So we will be strict, and accept a valley only below 0.005. Even 1 against 9 is then not
# enough. There is a second reason for care: K-Means chose the clusters by looking at these same
# points, which makes our p-values only approximate.
#
# ### From a test to a count
#
# Now we need not guess $k$ at all. Let K-Means cut the data into *too many* pieces. Then join the
# two closest pieces that have no valley between them, and repeat. When every border left is a valley,
# the pieces are the groups.


# %%
def find_groups(X, n_pieces=10):
    labels = fit(X, n_pieces).labels_
    groups = [X[labels == j] for j in range(n_pieces)]
    while True:
        no_valley = [
            (np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)), i, j)
            for (i, A), (j, B) in combinations(enumerate(groups), 2)  # every pair once, with i < j
            if p_value(*strip_counts(A, B)) >= 0.005
        ]
        if not no_valley:
            return groups
        _, i, j = min(no_valley)  # the closest of those pairs
        groups[i] = np.vstack([groups[i], groups.pop(j)])


for name, X in {**cases, "lopsided": lopsided}.items():
    print(f"{name}: groups of", [len(group) for group in find_groups(X)])

# %% [markdown]
# It finds the three blobs, and it sees that the noise and the lopsided cloud are one group each. It
# finds no valley in the seeds, though. Perhaps there is none, or perhaps we looked from a poor angle.
#
# ## One function for daily use
#
# `course.suggest_k` is this search, with the care that real tables need:
#
# - **It looks harder.** It turns the line to suit the clusters' shape, looks along each single column
#   too, and tries strips of several widths in several places. To pay for the extra tries, it demands a
#   deeper valley.
# - **It is harder to fool.** It sets aside **strays**, which are far-off rows too few to be a group.
#   It counts copied rows once, and does not take the space between the ratings 3 and 4 for a valley.
# - **It searches several times**, from different pieces, and tells you whether the searches agree.
#
# Scale your features before you call it.

# %%
suggestion = course.suggest_k(seeds)
print(textwrap.fill(suggestion.verdict, 100))
suggestion.plot()

# %% [markdown]
# From a better angle there is a valley, but it is far from empty. The seeds are two groups that
# **touch**. The number is in `suggestion.k`, and each row's group is in `suggestion.labels`, so we can
# see what they are.

# %%
pd.crosstab(course.load_seeds()["variety"], suggestion.labels, colnames=["group"])

# %% [markdown]
# The large Rosa seeds stand on one side. Kama and Canadian are different varieties, yet their
# measurements run into each other, with no valley that we can show. Classes need not be clusters.
#
# There are three kinds of verdict: groups with a gap, groups that touch, and one cloud. Here they are
# for the blobs of the explorer.

# %%
for distance in [4, 5, 6]:
    result = course.suggest_k(three_blobs(distance))
    print(f"distance {distance}: k = {result.k}, {result.kind}")

# %% [markdown]
# The gap statistic noticed these blobs at distance 3, and with 60 points each, the valley needs 5. That is the price of
# not being fooled by lopsided clouds. "One cloud" means that no valley could be shown in these rows.
# It does not prove that they all come from one source.
#
# ## Useful without being natural
#
# **Predict.** In lesson 02 we cut the shop's customers into three. Do valleys run along those cuts?
# `judge` tests the borders of any clustering, and names each by its two clusters, as in 0|1.

# %% tags=["claims"]
assert min(vote(evidence(lopsided)).values()) > 1
assert np.isclose(p_value(12, 1, 9), 11 / 1024)
assert p_value(12, 6, 9) > 0.2 and p_value(120, 60, 90) < 0.01
says(f"= {2**10}$ ways", f"11 times in {2**10}, or about {p_value(12, 1, 9):.0%} of")
assert [len(find_groups(X)) for X in (blobs, seeds, noise, lopsided)] == [3, 1, 1, 1]
assert (suggestion.k, suggestion.kind) == (2, "groups that touch")
assert np.mean((course.load_seeds().variety == "Rosa") == suggestion.labels) > 0.97
kinds = [course.suggest_k(three_blobs(d)).kind for d in (4, 5, 6)]
assert kinds == ["one cloud", "groups that touch", "groups with a gap"]

# %%
habits = pd.read_excel(course.data_path("customers.xlsx"), engine="openpyxl", index_col=0)
customers = StandardScaler().fit_transform(habits)
segments = KMeans(n_clusters=3, n_init=10, tol=0, random_state=0).fit_predict(customers)

print(textwrap.fill(course.suggest_k(customers).judge(segments), 100))

# %% [markdown]
# No valley runs along either border. The verdict on the rows is unsure, because a test that accepted
# weaker evidence would find two groups. This cloud has a very dense end. All these people first came to the shop in the same three months, and 51% never
# bought again, so their recencies are nearly the same. The others trail away from that crowd.
#
# Was our work wasted? Look at what the three parts tell the shop.

# %%
money = habits["money"].groupby(segments)
shares = pd.DataFrame({"customers": money.size(), "money spent": money.sum()})
shares = (100 * shares / shares.sum()).sort_values("customers")
shares.index = ["best customers", "regulars", "inactive"]

ax = shares.plot.barh(figsize=(6.4, 3), xlabel="share of the total (%)")
for bars in ax.containers:
    ax.bar_label(bars, fmt="%.0f", padding=3)
course.show("Shares per segment. The few best customers account for a large part of the money.")

# %% [markdown]
# The best 2% of the customers bring in 23% of the money. That is worth knowing, valley or no valley.
#
# People do not come in three heights either, yet shirts in small, medium and large are useful. Such
# a cut is called a **segmentation**. For a segmentation, choose $k$ by what you can act on: three
# letters, three segments. Check that it is stable and that each part is big enough to matter. Then
# report it as a choice you made, not as a discovery.

# %% tags=["claims"]
says("best {:.0f}% of the customers bring in {:.0f}% of".format(*shares.iloc[0]))
says(f"and {(habits.frequency == 1).mean():.0%} never")
assert np.ptp(habits.recency[habits.frequency == 1]) < 92
judged = course.suggest_k(customers).judge(segments)
assert (
    "have no valley at borders 0|1, 1|2. " in judged
    and "One cloud" in judged
    and "Not sure" in judged
)

# %% [markdown] tags=["quiz"]
# ## Quiz

# %% [markdown]
# ## Recap
#
# - K-Means returns clusters even from noise. The elbow, the silhouette and stability then still
#   pick a $k$.
# - The **gap statistic** compares with a box of noise, so it can answer 1. A lopsided cloud fools it.
# - Two groups have a **valley** between them. A **p-value** says how easily luck could have made it.
#   `course.suggest_k` joins pieces until only valleys are left.
# - **Stability** is needed for trust, but it does not prove that the groups are natural.
# - When methods disagree, report that. A **segmentation** can be useful without any natural groups.
#
# **Further reading.** Tibshirani, Walther and Hastie, "Estimating the number of clusters in a data
# set via the gap statistic" (2001). Their rule stops at the first $k$ that the next one does not
# clearly beat, which can be too early when there are many clusters. Von Luxburg, "Clustering
# stability: an overview" (2010). Two relatives of the valley test: Hartigan and Hartigan, "The dip
# test of unimodality" (1985), and Magland and Barnett, "Unimodal clustering using isotonic regression:
# ISO-SPLIT" (2015).

# %%
course.progress("06")
