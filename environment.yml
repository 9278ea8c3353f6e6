name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4
  - ipywidgets>=7.7
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.1
  - openpyxl>=3.1
  - pandas>=2.2
  - pooch>=1.8
  - seaborn-base>=0.13.2
  - tqdm>=4.66
  # To check the lessons: pytest --nbval --nbval-current-env notebooks
  - nbval>=0.11
  - pytest>=8
