demo: demo.pas entry.pp snaps.pas
	fpc demo.pas
