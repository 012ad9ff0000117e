from lantern.cli.main import main

raise SystemExit(main())
