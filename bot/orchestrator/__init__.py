from engine import released

__path__.append(released.folder_of(__name__))
