// Stands in for files that only declare keywords or types of features that the runtime lacks.
