# %% [markdown]
# # 10. Your own data
#
# Real tables have titles, empty cells, ids and dollar signs. **How do you get from such a file to
# clusters that you can defend, and back to a spreadsheet?**
#
# After this lesson you can:
#
# - read a messy file, and check what was understood;
# - choose features, and deal with missing values, skew and units;
# - decide whether there are clusters, and describe them;
# - hand over a result that someone else can repeat.
#
# About 60 minutes. You need lessons [02](02_kmeans_with_sklearn.ipynb), [05](05_pca_and_tsne.ipynb)
# and [06](06_choosing_k.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import sklearn
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.manifold import TSNE
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import course

course.use_style()

# %% [markdown]
# ## Your settings
#
# This lesson is also a template. Go through it once with the example, which is measurements of
# penguins. Then put your own file beside this notebook, write its name below, and choose **Run >
# Run All Cells**. It needs one row per thing, and some columns of numbers. The text cannot know
# your data, so it tells you what to *look for*.

# %% tags=["parameters"]
DATA_FILE = course.data_path("penguins.csv")  # or your own, such as "sales.xlsx"
FEATURES = None  # None chooses for you. Or list the columns: ["age", "income"]
K = None  # None follows the evidence. Or give a number of clusters: 4

# %% [markdown]
# Or use this button, which is handy on Binder. An uploaded file stands in for `DATA_FILE` until you
# change that name or restart the kernel. The button takes files of up to 10 MB. Drag larger ones
# into JupyterLab's file list. Binder is a public service, so keep confidential data off it.

# %%
course.UploadButton(DATA_FILE)

# %% [markdown]
# ## 1. Read the file
#
# Plain `pd.read_csv` can misread a file without any error, for example when it has semicolons and
# decimal commas. `course.read_table(path)` works out the format, and returns a DataFrame. Here we
# use its companion, `inspect_table`, which also says what it understood.
#
# If a file can be read in two ways, you get a message that names a setting, such as
# `sheet="Sales"`. Add it to the call below.

# %%
source = course.chosen_file(DATA_FILE)
reading = course.inspect_table(source)
table = reading.table

for fact, value in reading.facts.items():
    print(f"{fact}: {value!r}")
for note in reading.notes:
    print("Note:", note)
course.allow_any_text(table.columns)  # so that any name shows properly in a figure
table.head()

# %% [markdown]
# **Look for:** the number of rows you expected, and real names at the top of the columns. Compare
# one row with the file itself. `NaN` marks a missing number. In a column of text, a word such as
# "NA" is kept as it is.
#
# ## 2. Choose the features
#
# This is the most important step, because the features define what "similar" means. A number is not
# always a measurement. Customer 17 is not like customer 18, and a year says when a row was
# recorded, not what it is.
#
# **Predict.** Which of the columns above should stay out?

# %%
features, report = course.choose_features(table, FEATURES)

print(f"Using {features.shape[1]} of {table.shape[1]} columns.")
with pd.option_context("display.max_rows", 200):
    display(report)

# %% [markdown]
# These decisions come from simple rules. You know your data, so overrule them with `FEATURES`.
#
# **Look for:** categories stored as numbers, such as 1 for north and 2 for east; an outcome that
# you want to compare with afterwards; and several columns that say the same thing, which then
# counts several times. A yes-or-no column of 0 and 1 is used, but it tends to split the rows all by
# itself.
#
# ## 3. Missing values, skew and scale
#
# ### Missing values
#
# K-Means needs a number in every cell. Dropping each incomplete row can leave almost nothing. So we
# will fill an empty cell with its column's **median**, the middle value. Only a row with no values
# at all gets no cluster. It still appears in the result.

# %%
empty = features.isna()
usable = ~empty.all(axis=1)
rows = features[usable]

print(f"Complete rows: {(~empty.any(axis=1)).sum():,}")
print(f"Rows with empty cells to fill: {empty[usable].any(axis=1).sum():,}")
print(f"Rows with no values, and so no cluster: {(~usable).sum():,}")
for name in features.columns[empty.mean() > 0.3]:
    print(f"Careful: {name!r} is missing in {empty[name].mean():.0%} of the rows.")

# %% [markdown]
# **Look for:** columns that are often missing. Filled rows look alike, and can form a false cluster
# of their own. It is often better to leave such a column out.
#
# ### Skew
#
# Amounts of money and counts often have many small values and a few giants. That is called
# **skew**. The giants would get clusters of their own, and all other rows would look alike. A
# logarithm often helps, because it makes every doubling an equally large step. Here is what it does
# to six invented bills.

# %%
bills = pd.DataFrame({"dollars": [5, 10, 20, 40, 80, 2000]})
bills["z-score"] = StandardScaler().fit_transform(bills[["dollars"]])
bills["z-score of the logarithm"] = StandardScaler().fit_transform(np.log(bills[["dollars"]]))
bills.round(1)

# %% [markdown]
# In plain z-scores, the first five bills can hardly be told apart. With the logarithm they spread
# out, and the giant is still the largest.
#
# Back to your table. We take logarithms of the columns that are strongly skewed and never negative.
# pandas' `skew` is 0 for a column that is even on both sides, and we act above 2. Zero has no
# logarithm, so we use $\log(1 + x / u)$, where $u$ is a small value of that column. The penguins
# need none, but `course.data_path("customers.xlsx")` does.

# %%
skewed = rows.columns[(rows.skew() > 2) & (rows.min() >= 0) & (rows.nunique() > 2)]
small = rows[skewed][rows[skewed] > 0].quantile(0.05)  # a twentieth of the values lie below it


def take_logs(data):
    logged = data.astype(float)
    logged[skewed] = np.log1p(logged[skewed].clip(lower=0) / small)
    return logged


print("Logarithm taken, in every row, of:", list(skewed) or "no column")

# %% [markdown]
# ### Scale
#
# One Pipeline holds all three steps, so that we can repeat them exactly on new rows.
# `FunctionTransformer` takes our logarithms, `StandardScaler` makes z-scores, and `SimpleImputer`
# fills the empty cells. The figure shows the most skewed feature, before and after.

# %%
prepare = make_pipeline(
    FunctionTransformer(take_logs), StandardScaler(), SimpleImputer(strategy="median")
)
Z = prepare.fit_transform(rows)

worst = rows.skew().fillna(0).argmax()
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3), sharey=True)
left.hist(rows.iloc[:, worst].dropna(), bins=30, color="grey")
right.hist(Z[:, worst], bins=30)
left.set(title="In the file", xlabel=rows.columns[worst], ylabel="rows")
right.set(title="As K-Means sees it", xlabel="z-score")
course.show("Histograms of the most skewed feature, in its own unit and after preparation.")

# %% [markdown]
# **Look for:** values mostly between −3 and 3 on the right. Without a logarithm, the shape stays
# the same and only the axis changes. A lone bar far out is an outlier worth checking. A tall spike
# in the middle is the filled cells.
#
# ## 4. Are there clusters, and how many?
#
# **Predict.** From what you know about these things, how many groups do you expect?

# %%
suggestion = course.suggest_k(Z)
print(suggestion.verdict)
suggestion.plot()

# %% [markdown]
# The suggestion can lie below the peak of the gap. That happens when the extra clusters are too
# close together: see the grey band.
#
# "No evidence" is a common and respectable result. You can still cut the rows into useful segments.
# In that case, unless you have set `K`, we go on with the $k$ that has the best silhouette, and we
# say so in the result.

# %%
if K is not None:
    k, basis = K, "your own choice"
elif suggestion.k > 1:
    k, basis = suggestion.k, "suggested by the evidence"
else:
    k = int(suggestion.table["silhouette"].reindex(range(2, 11)).fillna(-1).idxmax())
    basis = "segments of convenience, with no evidence of natural clusters"

course.require_distinct_rows(Z, k)
model = KMeans(n_clusters=k, n_init=10, random_state=0).fit(Z)
labels = model.labels_
print(f"k = {k}: {basis}.")

# %% [markdown]
# Before you trust the clusters, shake them. The explorer fits again with other choices, and counts
# the rows that stay in their cluster. It uses a sample if the table is large, and draws it on a PCA
# map.

# %%
from course.explorers.own_data import choices_explorer

sample = np.random.default_rng(0).permutation(len(Z))[:600]
padded = Z if Z.shape[1] > 1 else np.c_[Z, 0 * Z]  # a map needs two columns
pca = PCA(n_components=2, random_state=0).fit(padded)
pca_map = pca.transform(padded[sample])

choices_explorer(Z[sample], pca_map, rows.columns, labels[sample])

# %% [markdown]
# **Try this.**
#
# 1. Switch init to a single run of k-means++ or random. A large change shows that there are several
#    local minima.
# 2. Go back to "best of 5", and leave out each feature in turn. If one of them changes much, your
#    clusters rest on it. Are you sure of it?
# 3. Raise k by one. Does one cluster split, or does everything shift? A clean split suggests groups
#    within groups.
#
# ## 5. Describe the clusters
#
# First come the sizes, and a **profile** of each cluster in the original units. We use medians of
# the values that were really there, so neither giants nor filled cells distort them.

# %%
summary = rows.groupby(labels).median().rename_axis("cluster")
summary.insert(0, "number of rows", np.bincount(labels), allow_duplicates=True)
summary.round(3)

# %% [markdown]
# **Look for:** a tiny cluster, which is often outliers or mistakes in the data.
#
# What sets each cluster apart? Its centre is in z-scores, so it says just that: 0 is average, and
# +1 is one standard deviation above (of the logarithm, where we took one). We show up to twelve
# features, those whose centres differ most.

# %%
centers = pd.DataFrame(model.cluster_centers_, columns=rows.columns)
telling = centers[centers.std(ddof=0).nlargest(12).index].T

fig, ax = plt.subplots(figsize=(min(4 + 0.7 * k, 9), 1.3 + 0.3 * len(telling)))
image = ax.imshow(telling, cmap="PuOr_r", vmin=-2.5, vmax=2.5, aspect="auto")
for (row, column), value in np.ndenumerate(telling):
    ax.text(
        column, row, f"{value:+z.1f}", ha="center", va="center", c="w" if abs(value) > 1.5 else "k"
    )
ax.set_yticks(range(len(telling)), [name[:30] for name in telling.index])
ax.set(xticks=range(k), xlabel="cluster")
fig.colorbar(image, label="z-score", aspect=10)
course.show("A grid of features by clusters, with each centre's z-score written in its cell.")

# %% [markdown]
# Read down a column, and try to give that cluster a short name. If you cannot, the cluster may be
# of little use.
#
# Real examples help too. These are the three rows nearest to each centre, with all their columns.
# They are the clearest cases, so they flatter the result.
#
# To test the clusters against a column that K-Means never saw, use
# `pd.crosstab(labels, table.loc[rows.index, "that column"])`.

# %%
distance = pd.Series(np.linalg.norm(Z - model.cluster_centers_[labels], axis=1), index=rows.index)
typical = distance.groupby(labels).nsmallest(3).index.set_names(["cluster", "row"])

table.loc[typical.get_level_values("row")].set_axis(typical)

# %% [markdown]
# Last, two maps of the sample. The perplexity must be below the number of rows, so we lower it for
# a small table.

# %%
tsne = TSNE(perplexity=min(30, (len(sample) - 1) / 3), max_iter=500, random_state=0)
maps = {
    f"PCA: keeps {pca.explained_variance_ratio_.sum():.0%} of the variance": pca_map,
    "t-SNE: sizes and gaps mean little": tsne.fit_transform(padded[sample]),
}
fig, axes = plt.subplots(1, 2, figsize=(9, 4))
for ax, (title, points) in zip(axes, maps.items()):
    course.plot_clusters(points, labels[sample], ax=ax, size=4)
    ax.set(title=title, xticks=[], yticks=[])
    ax.set_aspect("equal", adjustable="datalim")
fig.legend(*ax.get_legend_handles_labels(), loc="outside right upper", ncols=1 + k // 16)
course.show("The clusters on a PCA map and on a t-SNE map of the same rows.")

# %% [markdown]
# **Look for:** empty space between colours on the PCA map, which is good evidence unless a feature
# has only a few values. Colours that touch are a cut through one cloud, or a space that this shadow
# hides. Long or curved shapes call for the methods of [lesson 07](07_when_kmeans_fails.ipynb).
#
# ## 6. Back to a spreadsheet
#
# The workbook gets three sheets: every original row with its cluster, the summary, and the settings
# that someone would need to repeat the run.

# %%
settings = {
    **reading.facts,
    "notes on reading": " ".join(reading.notes),
    "features": repr(list(rows.columns)),
    "logarithm log(1 + x / u), with u": repr(small.to_dict()),
    "then": "z-scores, and missing values filled with the median",
    "k": k,
    "why this k": basis,
    "verdict": suggestion.verdict,
    "KMeans": repr(model.get_params()),
    "scikit-learn version": sklearn.__version__,
}

# %%
result = reading.original.copy()
heading = "cluster" if "cluster" not in result else f"cluster {result.shape[1] + 1}"
result[heading] = pd.Series(labels, index=rows.index, dtype="Int64")

sheets = {
    "rows": result,
    "summary": summary.reset_index(allow_duplicates=True),
    "settings": pd.DataFrame(settings.items(), columns=["setting", "value"]),
}
saved = course.write_workbook(f"outputs/{source.stem}_clusters.xlsx", sheets)
print(f"Wrote {len(result):,} rows to {saved.as_posix()}")

# %% [markdown]
# Your input file is untouched. Running again replaces this result, unless you have edited it: then
# the new one gets a number in its name.
#
# ### New rows
#
# New rows must go through the *fitted* steps, with `transform` and never `fit`. Here the first rows
# stand in for new ones. For a real file, write `new = course.read_table("next_month.csv")`.

# %%
new = table[usable].head()

new_labels = model.predict(prepare.transform(new[rows.columns]))
print("clusters of the new rows:", new_labels)
print("the same rows got before:", labels[:5])

# %% tags=["claims"]
from sklearn.metrics import adjusted_rand_score

assert (len(table), features.shape[1], k, (~usable).sum()) == (344, 4, 3, 2)
assert adjusted_rand_score(table.species[usable], labels) > 0.75
assert np.array_equal(new_labels, labels[:5])
assert np.ptp(bills["z-score"][:5]) < 0.11 and np.ptp(bills["z-score of the logarithm"][:5]) > 1

# %% [markdown]
# ## Exercises
#
# The checks bring their own small tables, so these work whichever file you chose.
#
# **Exercise: fill the empty cells.** Do the job of `SimpleImputer` in plain pandas: return the
# table with each missing value filled by its column's median. `fillna` is the method you need.


# %% tags=["exercise"]
def fill_missing(table):
    """The table, with no rows lost and no missing values left."""
    # BEGIN SOLUTION
    return table.fillna(table.median())
    # END SOLUTION: return ...


course.check("fill_missing", fill_missing)

# %% [markdown]
# **Exercise: what stands out?** For each cluster in order, name the column whose mean z-score is
# farthest from 0, above or below. `idxmax(axis=1)` gives the name of the largest column in each row
# of a table.


# %% tags=["exercise"]
def standout_features(table, labels):
    """One column name per cluster. The table is in its original units."""
    # BEGIN SOLUTION
    z_scores = (table - table.mean()) / table.std()
    return z_scores.groupby(labels).mean().abs().idxmax(axis=1)
    # END SOLUTION: return ...


course.check("standout_features", standout_features)

# %% [markdown]
# **Exercise: place new rows.** `centers` were fitted on the z-scores of the array `old`. Return the
# number of the nearest centre for each row of the array `new`, which is in the original units.

# %% tags=["exercise"]
from sklearn.metrics import pairwise_distances_argmin


def place_new_rows(new, old, centers):
    """One cluster number per row of `new`."""
    # BEGIN SOLUTION
    return pairwise_distances_argmin((new - old.mean(axis=0)) / old.std(axis=0), centers)
    # END SOLUTION: return ...


course.check("place_new_rows", place_new_rows)

# %% [markdown]
# ## Capstone
#
# Choose a table that you care about, and run this notebook on it. Then write one page for a reader
# who has not taken this course.
#
# 1. **The question.** What is one row, and what would you do differently for each group?
# 2. **The choices.** Which features did you use, and why? What did you do about missing values and
#    skew?
# 3. **The evidence.** Are these natural clusters or a segmentation? Why this $k$?
# 4. **The clusters.** Give each a name, a size and a profile in real units. Add one figure.
# 5. **The doubts.** Change one choice, and report what moved. If the rows are people, who could be
#    harmed by a wrong label?
#
# Hand in the page, the notebook and the workbook. A well-argued "there are no clusters" is a full
# answer.

# %% [markdown] tags=["quiz"]
# ## Quiz

# %% [markdown]
# ## Recap
#
# - Check what was read before you compute anything.
# - The features define "similar". Ids, dates and outcomes stay out.
# - Account for every row, and keep the preparation in a Pipeline.
# - Report the evidence, the profiles in real units, and the settings.
#
# **Further reading.** scikit-learn's guides to
# [missing values](https://scikit-learn.org/stable/modules/impute.html) and to
# [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html). The penguins are from
# Horst, Hill and Gorman (2020), CC0.

# %%
course.progress("10")
