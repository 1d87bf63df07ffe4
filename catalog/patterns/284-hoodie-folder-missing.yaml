id: HUDI-RCA-284
title: A folder within .hoodie is missing
category: environment
mechanism: Hudi makes `archived` and `.aux` when it creates the table, and older releases expect to find them. They start empty, so a copy between object stores or a clean-up of empty folders loses them.
signatures:
  - class: FileNotFoundException
    message: \.hoodie/(?<folder>archived|\.aux)/?(?![\w/.])
    says: "`.hoodie/{folder}` is not there."
needs: [table]
steps:
  - do: Create {folder|the missing folder} in `.hoodie` again. When it held files, bring them back from the original table or a backup.
sources:
  - https://github.com/apache/hudi/issues/1738
examples:
  match:
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/trips/.hoodie/archived
  miss:
    - |
      java.io.FileNotFoundException: No such file or directory: s3a://lake/trips/.hoodie/.aux/view_storage_conf.properties
