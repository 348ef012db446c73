# %% [markdown]
# # 08. Documents and images
#
# K-Means only knows rows of numbers. A speech is not a row of numbers, and neither is a photograph.
# **How do you turn such things into points, and what do the centres mean then?**
#
# After this lesson you can:
#
# - turn documents into TF-IDF vectors, and say why their length is removed;
# - cluster them, and describe each cluster by its words and a typical member;
# - reduce a photograph to $k$ colours, and count the bytes honestly;
# - look at cluster centres as pictures.
#
# About 60 minutes. You need lessons [02](02_kmeans_with_sklearn.ipynb) to
# [05](05_pca_and_tsne.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

import course

course.use_style()

# %% [markdown]
# ## Two centuries of speeches
#
# About once a year, the president of the United States reports to Congress in the State of the
# Union address. We have 237 of them. To keep the download small, each is thinned to every third
# sentence.

# %%
addresses = pd.read_csv(course.data_path("addresses.csv.xz"))
addresses["words"] = addresses["text"].str.split().str.len()
addresses.iloc[[0, 72, 118, 152, 222]].assign(text=lambda rows: rows["text"].str[:25] + "...")

# %% [markdown]
# We will give K-Means only the text.
#
# ### From words to numbers
#
# The simplest recipe is a **bag of words**: one column per word, holding how often the document
# uses it. The order of the words is thrown away. Such a row of numbers is also called a **vector**.
# Try it on three tiny documents.
#
# **Predict.** The first two are about the same thing. Which two will be nearest to each other?

# %% tags=["claims"]
says(f"We have {len(addresses)} of them")

# %%
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import pairwise_distances

tiny = {"short war": "war navy", "long war": 5 * "war navy " + "war", "short tax": "tax budget"}
counter = CountVectorizer()
counts = counter.fit_transform(tiny.values()).toarray()

display(pd.DataFrame(counts, index=list(tiny), columns=counter.get_feature_names_out()))
pd.DataFrame(pairwise_distances(counts), index=list(tiny), columns=list(tiny)).round(1)

# %% [markdown]
# The second table holds the distances. The short war text is 2.0 from the tax text, with which it
# shares no word, and 6.4 from the long war text. Raw counts group documents by how many words they
# have.
#
# The topic lies in the proportions of the words, which is the *direction* of the vector. So we
# divide each row by its **length**, meaning its distance from zero. This is called **normalising**.
# Note the difference from z-scores, which scale columns.

# %%
from sklearn.preprocessing import normalize

pd.DataFrame(pairwise_distances(normalize(counts)), index=list(tiny), columns=list(tiny)).round(1)

# %% [markdown]
# Now the two war texts almost coincide. Between vectors of length 1, the distance depends only on
# the angle, so this ranks neighbours just as the popular *cosine similarity*, a score of that
# angle, does.
#
# **Exercise: normalise.** Do what `normalize` does, with NumPy. No row is all zeros.

# %% tags=["claims"]
raw = pairwise_distances(counts)
says(f"is {raw[0, 2]:.1f} from the tax", f"and {raw[0, 1]:.1f} from the long")


# %% tags=["exercise"]
def unit_rows(counts):
    """The rows of `counts`, each divided by its Euclidean length."""
    # BEGIN SOLUTION
    return counts / np.linalg.norm(counts, axis=1, keepdims=True)
    # END SOLUTION: return ...


course.check("unit_rows", unit_rows)

# %% [markdown]
# ### TF-IDF
#
# Nearly every address says "congress", so that word hardly tells them apart. **TF-IDF** multiplies
# two things. The *term frequency* grows with a word's count in this document. The *inverse document
# frequency* shrinks with the number of documents that use it. For $n$ documents, of which $m$ use
# the word, our settings give:
#
# $$\text{weight} = (1 + \ln \text{count}) \times \left(1 + \ln \frac{1 + n}{1 + m}\right)$$
#
# An absent word gets 0. The first logarithm makes the hundredth mention count less than the second.
# Last, each row is normalised.

# %%
from sklearn.feature_extraction.text import TfidfVectorizer

vectorizer = TfidfVectorizer(
    token_pattern=r"\b[a-z]{4,}\b",  # words of four letters or more, so no dates get in
    stop_words="english",  # drop "that", "with" and the like
    min_df=5,  # drop words that fewer than five documents use
    sublinear_tf=True,  # take the logarithm of the count
)
tfidf = vectorizer.fit_transform(addresses["text"])
words = vectorizer.get_feature_names_out()

print("documents and words:", tfidf.shape)
print(f"cells that are not zero: {tfidf.nnz / np.prod(tfidf.shape):.0%}")
pd.Series(vectorizer.idf_, index=words)[["congress", "treaty", "slavery", "internet"]].round(1)

# %% [markdown]
# The last lines show the inverse document frequency: one mention of "internet" weighs about four
# times as much as one of "congress". Most cells are zero, so scikit-learn stores only the others,
# as a **sparse matrix**.
#
# ### LSA: from thousands of words to a few themes
#
# Many noisy features blur distances, and we have thousands. But words appear together: "navy",
# "vessels" and "ships" rise and fall together. **Latent semantic analysis**, or **LSA**, finds such
# sets of words much as PCA would. It skips subtracting the mean, so the matrix stays sparse. We
# keep 20 components, and normalise the rows again.

# %% tags=["claims"]
idf = pd.Series(vectorizer.idf_, index=words)
assert 3.5 < idf["internet"] / idf["congress"] < 4.5
used = (
    CountVectorizer(token_pattern=vectorizer.token_pattern, vocabulary=words)
    .transform(addresses.text)
    .toarray()
)
weights = (
    (used > 0)
    * (1 + np.log(used.clip(1)))
    * (1 + np.log((1 + len(used)) / (1 + (used > 0).sum(0))))
)
assert np.allclose(normalize(weights), tfidf.toarray())

# %%
from sklearn.decomposition import TruncatedSVD

themes = normalize(
    TruncatedSVD(n_components=20, algorithm="arpack", random_state=0).fit_transform(tfidf)
)
model = KMeans(n_clusters=4, n_init=100, random_state=0).fit(themes)
labels = model.labels_
print("sizes:", np.bincount(labels))

# %% [markdown]
# ### What is in each cluster?
#
# We chose four clusters because that is a handy number to read. Two things describe a cluster of
# documents well. Its **top terms** are the words that it uses most *above the average*. Its **most
# typical document** is the one nearest its centre.

# %%
weights = tfidf.toarray()
for j in range(4):
    above_average = weights[labels == j].mean(axis=0) - weights.mean(axis=0)
    top = words[np.argsort(above_average)[::-1][:8]]  # argsort: positions, from small to large
    typical = addresses.iloc[model.transform(themes)[:, j].argmin()]
    print(f"cluster {j}: {', '.join(top)}")
    print(f"    most typical: {typical['president']}, {typical['year']}")

# %% [markdown]
# We might have expected topics, such as war in one cluster and taxes in another. But one cluster
# speaks of the militia and "gentlemen", and another says "tonight" to a television audience.
#
# **Predict.** We now bring back the years, which K-Means never saw. What will the picture look
# like?

# %%
eras = addresses["year"].groupby(labels).agg(["min", "max"]).sort_values("min")
row_of = {cluster: row for row, cluster in enumerate(eras.index)}

plt.figure(figsize=(9, 2.8))
ax = course.plot_clusters(np.c_[addresses["year"], [row_of[j] for j in labels]], labels, size=6)
for cluster, (first, last) in eras.iterrows():
    ax.text((first + last) / 2, row_of[cluster] + 0.25, f"{first} to {last}", ha="center")
ax.set_yticks(range(4), [f"cluster {j}" for j in eras.index])
ax.set(xlabel="year of the address", ylim=(-0.5, 3.7))
course.show("A timeline on which the four clusters follow each other, with some overlap.")

# %% [markdown]
# The clusters are **eras**. They follow one another although no date went in. Even the long overlap
# of clusters 0 and 3 makes sense: most late members of cluster 0 are *written* reports rather than
# speeches. Each address covers many topics, so the largest difference between them is the concerns
# and the language of their time.
#
# That is a general lesson: clustering finds the *strongest* pattern, which may not be the one you
# came for. To find topics, you could cluster single paragraphs. And since language drifts
# gradually, do not read much into the exact years. Another $k$ would cut the same drift elsewhere.
#
# **Exercise: typical documents.** We found those with the model's `transform`, but other clustering
# methods have none. So work from the labels alone. Among the members of cluster `j`, find the `m`
# that are nearest to their mean. Return their row numbers in `X`, nearest first.
# `np.flatnonzero(labels == j)` lists the members' row numbers.

# %% tags=["claims"]
assert (eras["max"].to_numpy()[:-1] - eras["min"].to_numpy()[1:] < [6, 6, 20]).all()
late = addresses[(labels == eras.index[2]) & (addresses.year >= eras["min"].iloc[3])]
assert eras.index[2:].tolist() == [0, 3]
assert (late.delivery == "written").mean() > 0.5
tops = [
    set(words[np.argsort(weights.mean(0) - weights[labels == j].mean(0))[:8]]) for j in eras.index
]
assert {"militia", "gentlemen"} <= tops[0] and "tonight" in tops[-1]
assert addresses.words[:10].mean() < addresses.words.median()


# %% tags=["exercise"]
def typical_rows(X, labels, j, m):
    """The row numbers of the m members of cluster j that are nearest to its mean."""
    # BEGIN SOLUTION
    rows = np.flatnonzero(labels == j)
    distances = np.linalg.norm(X[rows] - X[rows].mean(axis=0), axis=1)
    return rows[np.argsort(distances)[:m]]
    # END SOLUTION: return ...


course.check("typical_rows", typical_rows)

# %% [markdown]
# ## A photograph in k colours
#
# A pixel is three numbers from 0 to 255: its red, green and blue. So every pixel is a point in a
# space of colours. If we cluster those points, the centres form a **palette**. Painting each pixel
# in the colour of its centre is called **colour quantisation**.

# %%
from sklearn.datasets import load_sample_image

photo = load_sample_image("china.jpg")
pixels = photo.reshape(-1, 3).astype(float)  # one row per pixel; its position is forgotten
sample = np.random.default_rng(0).permutation(pixels)[:5000]

fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), width_ratios=[3, 2])
left.imshow(photo)
left.set(title=f"{len(pixels):,} pixels", xticks=[], yticks=[])
right.scatter(sample[:, 0], sample[:, 2], c=sample / 255, s=6)
right.set(title="A sample of their colours", xlabel="red", ylabel="blue", facecolor="#9a9ab0")
course.show("A pagoda by a lake, and its pixels as a long cloud from dark green to pale blue.")

# %% [markdown]
# The colours form one long smear, crowded at its dark and pale ends. But we are not looking for
# natural groups. We want a small inertia for its own sake, because it is the squared error of the
# repainted picture. A sample is enough to fit the palette.
#
# How much space does it save? A raw pixel takes 3 bytes, or 24 bits. A label takes only enough bits
# to count to $k$: one bit for 2 colours, four for 16. We must store the palette too.


# %%
def size_in_bytes(n_pixels, k):
    bits_per_label = int(np.ceil(np.log2(k)))
    return int(np.ceil(n_pixels * bits_per_label / 8)) + 3 * k


models = {k: KMeans(k, n_init=1, random_state=0).fit(sample) for k in [2, 3, 4, 8, 16, 32, 64]}

# %% [markdown]
# **Predict.** How many colours do you need before the copy looks right? Which part will suffer
# longest?

# %%
from course.explorers.palette import palette_explorer

palette_explorer(photo, models, size_in_bytes)

# %% [markdown]
# **Try this.**
#
# 1. At k = 2 you can already recognise the scene, in 34,166 bytes.
# 2. Compare k = 3 with k = 4. Both need two bits per label, so the fourth colour costs only 3
#    bytes.
# 3. Go on to 64. The red of the pagoda arrives late, because few pixels have it. The smooth sky
#    shows bands to the end.
#
# With 16 colours we need a sixth of the raw size, 137 kB. Is that good? An honest claim compares
# with the usual tool, so let us save real files. PNG packs the labels further, without loss. JPEG
# drops fine detail.

# %% tags=["claims"]
says(f"in {size_in_bytes(len(pixels), 2):,} bytes", f"from 0 to {photo.max()}")
assert size_in_bytes(len(pixels), 4) - size_in_bytes(len(pixels), 3) == 3
says(f"raw size, {size_in_bytes(len(pixels), 16) / 1000:.0f} kB")
assert round(pixels.size / size_in_bytes(len(pixels), 16)) == 6

# %%
import io

from PIL import Image


def save_and_measure(image, **options):
    """The file's size in kilobytes, and the typical error of one colour value."""
    file = io.BytesIO()
    image.save(file, **options)
    size = file.tell() / 1000
    return size, np.sqrt(np.mean((np.asarray(Image.open(file).convert("RGB"), float) - photo) ** 2))


sixteen = Image.fromarray(models[16].predict(pixels).astype(np.uint8).reshape(photo.shape[:2]))
sixteen.putpalette(models[16].cluster_centers_.round().astype(np.uint8).tobytes())

# %%
files = {
    "raw pixels": (pixels.size / 1000, 0),
    "16 colours, as PNG": save_and_measure(sixteen, format="PNG"),
    "all colours, as JPEG": save_and_measure(Image.fromarray(photo), format="JPEG", quality=75),
}
fig, axes = plt.subplots(1, 2, figsize=(9, 2.2), sharey=True)
for ax, values, name in zip(axes, zip(*files.values()), ["size (kB)", "typical error (0 to 255)"]):
    ax.bar_label(ax.barh(list(files), values), fmt="%.0f", padding=3)
    ax.set(xlabel=name, xmargin=0.12)
course.show("Both files are far smaller than raw pixels. At a like size, JPEG has the lower error.")

# %% [markdown]
# At about the same size, the ordinary JPEG has a clearly smaller error. It exploits the likeness of
# *neighbouring* pixels, and we threw their positions away. So a palette is a poor way to shrink
# photographs. It is the right tool when colours really are limited, as in a GIF, a screen print or
# a knitting pattern.
#
# **Exercise: repaint.** Give each pixel the nearest colour of a palette, and return a picture of
# the same shape. Both arrays hold bytes (`uint8`), which cannot be negative. Take care when you
# subtract them.

# %% tags=["claims"]
_, (png_size, png_error), (jpeg_size, jpeg_error) = files.values()
assert 0.7 < jpeg_size / png_size < 1.3 and jpeg_error < 0.8 * png_error


# %% tags=["exercise"]
def repaint(image, palette):
    """The (height, width, 3) image, painted with the rows of the (k, 3) palette."""
    # BEGIN SOLUTION
    differences = image.reshape(-1, 1, 3).astype(float) - palette
    return palette[(differences**2).sum(axis=2).argmin(axis=1)].reshape(image.shape)
    # END SOLUTION: return ...


course.check("repaint", repaint)

# %% [markdown]
# ## Centres that you can look at
#
# In the photograph, each *pixel* was a point. Now let each whole *picture* be a point: the digits
# of lesson 05, with 64 pixels as features. A centre then has 64 numbers too, so it is a picture
# itself.
#
# **Predict.** With $k = 10$, will each digit get its own centre?

# %%
from sklearn.datasets import load_digits

pictures, digit = load_digits(return_X_y=True)
shapes = KMeans(n_clusters=10, n_init=30, random_state=0).fit(pictures)
table = pd.crosstab(shapes.labels_, digit)
main_digit, share = table.idxmax(axis=1), table.max(axis=1) / table.sum(axis=1)

fig, axes = plt.subplots(2, 5, figsize=(8, 3.8))
for ax, j in zip(axes.flat, main_digit.sort_values(kind="stable").index):
    ax.imshow(shapes.cluster_centers_[j].reshape(8, 8), cmap="gray_r")
    ax.set(title=f"{share[j]:.0%} are {main_digit[j]}", xticks=[], yticks=[])
course.show("Ten blurry digits, the cluster centres. Each title gives its most common true digit.")

# %% [markdown]
# Without seeing a single class, K-Means has drawn ten digits that we can mostly read. They are soft
# because each is the average of many people's handwriting.
#
# The titles show the weak spots. The 8 has no centre of its own: the second picture mixes 8s and
# straight 1s in equal numbers. The third holds 1s with a hook, and the 9 is mixed with other
# digits. Pixel distance knows where the ink is, and nothing about what it means.

# %% tags=["claims"]
assert (main_digit == 1).sum() == 2 and table[1][table[8].idxmax()] == table[8].max()
assert share[table[8].idxmax()] < 0.6 and share[table[9].idxmax()] < 0.6

# %% [markdown] tags=["quiz"]
# ## Quiz

# %% [markdown]
# ## Recap
#
# - How you turn things into numbers decides what "similar" means. That matters more than any
#   setting of K-Means.
# - For text: **TF-IDF**, normalised rows, and **LSA**. Describe clusters by top terms and a typical
#   document.
# - Clustering pixels gives a **palette**. Count every byte, and compare with the usual tool.
# - A centre lives in the same space as the points, so look at it in the same way.
#
# **Further reading.** scikit-learn's guide to
# [text features](https://scikit-learn.org/stable/modules/feature_extraction.html#text-feature-extraction).
# The addresses are in the public domain, and were collected by the American Presidency Project. The
# photograph is by danielbuechele on Flickr, under
# [CC BY 2.0](https://creativecommons.org/licenses/by/2.0/); the copies here have fewer colours.

# %%
course.progress("08")
