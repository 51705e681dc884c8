// Stands in for files of which we supply nothing. Including one is harmless, and a call to one of
// its functions is reported by name.
