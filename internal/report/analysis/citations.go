package analysis

import "github.com/corral/corral/internal/page"

const (
	acl       = "Association for Computational Linguistics"
	anthology = "https://aclanthology.org/"
)

// The sources that the analyses cite, in the order of their first authors.
var (
	BenjaminiHochberg = page.Citation{
		Key: "benjamini1995controlling", Type: "article", Year: 1995,
		Authors: []string{"Benjamini, Yoav", "Hochberg, Yosef"},
		Title:   "Controlling the False Discovery Rate: A Practical and Powerful Approach to Multiple Testing",
		Venue:   "Journal of the Royal Statistical Society, Series B",
		Volume:  "57", Number: "1", Pages: "289–300",
		DOI: "10.1111/j.2517-6161.1995.tb02031.x",
	}
	Black = page.Citation{
		Key: "black1991procedure", Year: 1991,
		Authors: []string{
			"Black, E.", "Abney, S.", "Flickinger, D.", "Gdaniec, C.", "Grishman, R.",
			"Harrison, P.", "Hindle, D.", "Ingria, R.", "Jelinek, F.", "Klavans, J.",
			"Liberman, M.", "Marcus, M.", "Roukos, S.", "Santorini, B.", "Strzalkowski, T.",
		},
		Title: "A Procedure for Quantitatively Comparing the Syntactic Coverage of English Grammars",
		Venue: "Speech and Natural Language: Proceedings of a Workshop Held at Pacific Grove, California",
		Pages: "306–311", Publisher: "Morgan Kaufmann",
		URL: anthology + "H91-1060",
	}
	IWPT = page.Citation{
		Key: "bouma2020overview", Year: 2020,
		Authors: []string{"Bouma, Gosse", "Seddah, Djamé", "Zeman, Daniel"},
		Title:   "Overview of the IWPT 2020 Shared Task on Parsing into Enhanced Universal Dependencies",
		Venue: "Proceedings of the 16th International Conference on Parsing Technologies and the IWPT 2020 Shared " +
			"Task on Parsing into Enhanced Universal Dependencies",
		Pages: "151–161", Publisher: acl, Address: "Online",
		DOI: "10.18653/v1/2020.iwpt-1.16", URL: anthology + "2020.iwpt-1.16",
	}
	BuchholzMarsi = page.Citation{
		Key: "buchholz2006conll", Year: 2006,
		Authors: []string{"Buchholz, Sabine", "Marsi, Erwin"},
		Title:   "CoNLL-X Shared Task on Multilingual Dependency Parsing",
		Venue:   "Proceedings of the Tenth Conference on Computational Natural Language Learning",
		Pages:   "149–164", Publisher: acl, Address: "New York City",
		URL: anthology + "W06-2920",
	}
	Cer = page.Citation{
		Key: "cer2010parsing", Year: 2010,
		Authors: []string{
			"Cer, Daniel", "de Marneffe, Marie-Catherine", "Jurafsky, Daniel", "Manning, Christopher D.",
		},
		Title:     "Parsing to Stanford Dependencies: Trade-offs between Speed and Accuracy",
		Venue:     "Proceedings of the Seventh International Conference on Language Resources and Evaluation",
		Publisher: "European Language Resources Association", Address: "Valletta, Malta",
		URL: "http://www.lrec-conf.org/proceedings/lrec2010/pdf/730_Paper.pdf",
	}
	CharniakJohnson = page.Citation{
		Key: "charniak2005coarse", Year: 2005,
		Authors: []string{"Charniak, Eugene", "Johnson, Mark"},
		Title:   "Coarse-to-Fine n-Best Parsing and MaxEnt Discriminative Reranking",
		Venue:   "Proceedings of the 43rd Annual Meeting of the Association for Computational Linguistics",
		Pages:   "173–180", Publisher: acl, Address: "Ann Arbor, Michigan",
		DOI: "10.3115/1219840.1219862", URL: anthology + "P05-1022",
	}
	Collins = page.Citation{
		Key: "collins1999head", Type: "phdthesis", Year: 1999,
		Authors: []string{"Collins, Michael"},
		Title:   "Head-Driven Statistical Models for Natural Language Parsing",
		Venue:   "University of Pennsylvania",
		Address: "Philadelphia",
	}
	SampsonBabarczy = page.Citation{
		Key: "sampson2003test", Type: "article", Year: 2003,
		Authors: []string{"Sampson, Geoffrey", "Babarczy, Anna"},
		Title:   "A Test of the Leaf-Ancestor Metric for Parse Accuracy",
		Venue:   "Natural Language Engineering",
		Volume:  "9", Number: "4",
		DOI: "10.1017/S1351324903003243",
	}
	StanfordManual = page.Citation{
		Key: "demarneffe2008manual", Type: "techreport", Year: 2008,
		Authors: []string{"de Marneffe, Marie-Catherine", "Manning, Christopher D."},
		Title:   "Stanford typed dependencies manual",
		Venue:   "Stanford University",
		URL:     "https://nlp.stanford.edu/software/dependencies_manual.pdf",
	}
	EfronTibshirani = page.Citation{
		Key: "efron1993bootstrap", Type: "book", Year: 1993,
		Authors: []string{"Efron, Bradley", "Tibshirani, Robert J."},
		Title:   "An Introduction to the Bootstrap",
		Venue:   "Chapman and Hall",
		Address: "New York",
	}
	Eisner = page.Citation{
		Key: "eisner2003learning", Year: 2003,
		Authors: []string{"Eisner, Jason"},
		Title:   "Learning Non-Isomorphic Tree Mappings for Machine Translation",
		Venue: "Companion Volume to the Proceedings of the 41st Annual Meeting of the Association for " +
			"Computational Linguistics",
		Pages: "205–208", Publisher: acl, Address: "Sapporo, Japan",
		DOI: "10.3115/1075178.1075217", URL: anthology + "P03-2041",
	}
	GoldbergElhadad = page.Citation{
		Key: "goldberg2010inspecting", Year: 2010,
		Authors: []string{"Goldberg, Yoav", "Elhadad, Michael"},
		Title:   "Inspecting the Structural Biases of Dependency Parsing Algorithms",
		Venue:   "Proceedings of the Fourteenth Conference on Computational Natural Language Learning",
		Pages:   "234–242", Publisher: acl, Address: "Uppsala, Sweden",
		URL: anthology + "W10-2927",
	}
	Guillaume = page.Citation{
		Key: "guillaume2021graph", Year: 2021,
		Authors: []string{"Guillaume, Bruno"},
		Title:   "Graph Matching and Graph Rewriting: GREW Tools for Corpus Exploration, Maintenance and Conversion",
		Venue: "Proceedings of the 16th Conference of the European Chapter of the Association for Computational " +
			"Linguistics: System Demonstrations",
		Pages: "168–175", Publisher: acl, Address: "Online",
		URL: anthology + "2021.eacl-demos.21",
	}
	Holm = page.Citation{
		Key: "holm1979simple", Type: "article", Year: 1979,
		Authors: []string{"Holm, Sture"},
		Title:   "A Simple Sequentially Rejective Multiple Test Procedure",
		Venue:   "Scandinavian Journal of Statistics",
		Volume:  "6", Number: "2", Pages: "65–70",
		URL: "https://www.jstor.org/stable/4615733",
	}
	KimDyerRush = page.Citation{
		Key: "kim2019compound", Year: 2019,
		Authors: []string{"Kim, Yoon", "Dyer, Chris", "Rush, Alexander"},
		Title:   "Compound Probabilistic Context-Free Grammars for Grammar Induction",
		Venue:   "Proceedings of the 57th Annual Meeting of the Association for Computational Linguistics",
		Pages:   "2369–2385", Publisher: acl, Address: "Florence, Italy",
		DOI: "10.18653/v1/P19-1228", URL: anthology + "P19-1228",
	}
	KleinManning = page.Citation{
		Key: "klein2003accurate", Year: 2003,
		Authors: []string{"Klein, Dan", "Manning, Christopher D."},
		Title:   "Accurate Unlexicalized Parsing",
		Venue:   "Proceedings of the 41st Annual Meeting of the Association for Computational Linguistics",
		Pages:   "423–430", Publisher: acl, Address: "Sapporo, Japan",
		DOI: "10.3115/1075096.1075150", URL: anthology + "P03-1054",
	}
	KudoMatsumoto = page.Citation{
		Key: "kudo2004boosting", Year: 2004,
		Authors: []string{"Kudo, Taku", "Matsumoto, Yuji"},
		Title:   "A Boosting Algorithm for Classification of Semi-Structured Text",
		Venue:   "Proceedings of the 2004 Conference on Empirical Methods in Natural Language Processing",
		Pages:   "301–308", Publisher: acl, Address: "Barcelona, Spain",
		URL: anthology + "W04-3239",
	}
	Kummerfeld = page.Citation{
		Key: "kummerfeld2012parser", Year: 2012,
		Authors: []string{"Kummerfeld, Jonathan K.", "Hall, David", "Curran, James R.", "Klein, Dan"},
		Title: "Parser Showdown at the Wall Street Corral: An Empirical Investigation of Error Types in Parser " +
			"Output",
		Venue: "Proceedings of the 2012 Joint Conference on Empirical Methods in Natural Language Processing and " +
			"Computational Natural Language Learning",
		Pages: "1048–1059", Publisher: acl, Address: "Jeju Island, Korea",
		URL: anthology + "D12-1096",
	}
	LevyAndrew = page.Citation{
		Key: "levy2006tregex", Year: 2006,
		Authors: []string{"Levy, Roger", "Andrew, Galen"},
		Title:   "Tregex and Tsurgeon: Tools for Querying and Manipulating Tree Data Structures",
		Venue:   "Proceedings of the Fifth International Conference on Language Resources and Evaluation",
		Pages:   "2231–2234", Publisher: "European Language Resources Association", Address: "Genoa, Italy",
		URL: anthology + "L06-1311",
	}
	MatsuzakiTsujii = page.Citation{
		Key: "matsuzaki2008comparative", Year: 2008,
		Authors: []string{"Matsuzaki, Takuya", "Tsujii, Jun'ichi"},
		Title: "Comparative Parser Performance Analysis across Grammar Frameworks through Automatic Tree " +
			"Conversion using Synchronous Grammars",
		Venue: "Proceedings of the 22nd International Conference on Computational Linguistics",
		Pages: "545–552", Publisher: "Coling 2008 Organizing Committee", Address: "Manchester, UK",
		URL: anthology + "C08-1069",
	}
	McDonaldNivre = page.Citation{
		Key: "mcdonald2007characterizing", Year: 2007,
		Authors: []string{"McDonald, Ryan", "Nivre, Joakim"},
		Title:   "Characterizing the Errors of Data-Driven Dependency Parsing Models",
		Venue: "Proceedings of the 2007 Joint Conference on Empirical Methods in Natural Language Processing and " +
			"Computational Natural Language Learning",
		Pages: "122–131", Publisher: acl, Address: "Prague, Czech Republic",
		URL: anthology + "D07-1013",
	}
	McNemar = page.Citation{
		Key: "mcnemar1947note", Type: "article", Year: 1947,
		Authors: []string{"McNemar, Quinn"},
		Title:   "Note on the Sampling Error of the Difference between Correlated Proportions or Percentages",
		Venue:   "Psychometrika",
		Volume:  "12", Number: "2", Pages: "153–157",
		DOI: "10.1007/BF02295996",
	}
	NivreUnbounded = page.Citation{
		Key: "nivre2010evaluation", Year: 2010,
		Authors: []string{"Nivre, Joakim", "Rimell, Laura", "McDonald, Ryan", "Gómez-Rodríguez, Carlos"},
		Title:   "Evaluation of Dependency Parsers on Unbounded Dependencies",
		Venue:   "Proceedings of the 23rd International Conference on Computational Linguistics",
		Pages:   "833–841", Publisher: "Coling 2010 Organizing Committee", Address: "Beijing, China",
		URL: anthology + "C10-1094",
	}
	Rimell = page.Citation{
		Key: "rimell2009unbounded", Year: 2009,
		Authors: []string{"Rimell, Laura", "Clark, Stephen", "Steedman, Mark"},
		Title:   "Unbounded Dependency Recovery for Parser Evaluation",
		Venue:   "Proceedings of the 2009 Conference on Empirical Methods in Natural Language Processing",
		Pages:   "813–821", Publisher: acl, Address: "Singapore",
		URL: anthology + "D09-1085",
	}
	SagaeLavie = page.Citation{
		Key: "sagae2006parser", Year: 2006,
		Authors: []string{"Sagae, Kenji", "Lavie, Alon"},
		Title:   "Parser Combination by Reparsing",
		Venue: "Proceedings of the Human Language Technology Conference of the NAACL, Companion Volume: Short " +
			"Papers",
		Pages: "129–132", Publisher: acl, Address: "New York City",
		URL: anthology + "N06-2033",
	}
	Evalb = page.Citation{
		Key: "sekine1997evalb", Type: "misc", Year: 1997,
		Authors: []string{"Sekine, Satoshi", "Collins, Michael"},
		Title:   "Evalb bracket scoring program",
		URL:     "https://nlp.cs.nyu.edu/evalb/",
	}
	DiscoDOP = page.Citation{
		Key: "vancranenburgh2016disc", Type: "article", Year: 2016,
		Authors: []string{"van Cranenburgh, Andreas", "Scha, Remko", "Bod, Rens"},
		Title:   "Data-Oriented Parsing with Discontinuous Constituents and Function Tags",
		Venue:   "Journal of Language Modelling",
		Volume:  "4", Number: "1", Pages: "57–111",
		DOI: "10.15398/jlm.v4i1.100",
	}
	CoNLL2018 = page.Citation{
		Key: "zeman2018conll", Year: 2018,
		Authors: []string{
			"Zeman, Daniel", "Hajič, Jan", "Popel, Martin", "Potthast, Martin", "Straka, Milan",
			"Ginter, Filip", "Nivre, Joakim", "Petrov, Slav",
		},
		Title: "CoNLL 2018 Shared Task: Multilingual Parsing from Raw Text to Universal Dependencies",
		Venue: "Proceedings of the CoNLL 2018 Shared Task: Multilingual Parsing from Raw Text to Universal " +
			"Dependencies",
		Pages: "1–21", Publisher: acl, Address: "Brussels, Belgium",
		DOI: "10.18653/v1/K18-2001", URL: anthology + "K18-2001",
	}
)
