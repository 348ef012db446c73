# The conda route, and what Binder builds.
name: kmeans-course
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget
  - ipywidgets
  - jupyterlab
  - jupytext
  - matplotlib-base
  - nbclient
  - numpy
  - openpyxl
  - pandas
  - scikit-learn
  - scipy
  - tqdm
  - xlsxwriter
  - libblas=*=*openblas  # with MKL, K-Means warns of a memory leak on Windows
  - hypothesis
  - nbval
  - odfpy
  - xlwt
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - -e .
