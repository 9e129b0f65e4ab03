//! Lists as teachers write them, with their titles, dates, notes and other forms.

use crate::cards::{assert_all_give, read};
use crate::harness::{Home, assert_has};

#[track_caller]
fn assert_each_gives(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(content, expected)| (content, expected, read(content, "").0));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_file_a_paste_and_words_give_the_same_entries() {
    let home = Home::new();
    let list = "otter\nice lolly\njack o'lantern\nheron\nbadger";
    home.write("file.txt", list);
    home.run("lists add file.txt").ok();
    home.run("lists add - --name pasted").input(list).ok();
    for source in ["--words file.txt", "--list file", "--list pasted"] {
        let words = home.run(&format!("words list {source}")).ok();
        assert_eq!(words, "badger\nheron\nice lolly\njack o'lantern\notter\n");
    }
}

#[test]
fn a_heading_over_a_column_or_before_a_line_is_its_words_clue() {
    assert_each_gives(&[
        (
            "Birds,Tools,Cities\nrobin,hammer,oslo\nheron,chisel,cape town\nwren,saw,lima",
            "cape town=Cities / chisel=Tools / hammer=Tools / heron=Birds / lima=Cities / oslo=Cities / robin=Birds / saw=Tools / wren=Birds",
        ),
        (
            "Birds\tTools\tCities\nrobin\thammer\tOslo\nheron\tsaw\t\nwren\t\t",
            "hammer=Tools / heron=Birds / oslo=Cities / robin=Birds / saw=Tools / wren=Birds",
        ),
        (
            "Animals: cat, dog, horse\nFruit: apple, pear, plum",
            "apple=Fruit / cat=Animals / dog=Animals / horse=Animals / pear=Fruit / plum=Fruit",
        ),
        (
            "big: large, huge, vast\nsmall: tiny, wee, slight",
            "big=large, huge, vast / small=tiny, wee, slight",
        ),
    ]);
}

#[test]
fn the_notice_names_the_other_plausible_reading() {
    for (content, other) in [
        (
            "Animals: cat, dog, horse\nFruit: fig, pear, plum",
            "animals=cat, dog, horse / fruit=fig, pear, plum",
        ),
        ("pets: cat, dog\nfruit: fig, pear", "cat=pets / dog=pets / fig=fruit / pear=fruit"),
        (
            "ant,bee\ncat,dog\nelk,fox\nhen,polar bear",
            "ant / bee / cat / dog / elk / fox / hen / polar bear",
        ),
    ] {
        let notice = read(content, "").1;
        assert_eq!(
            read(content, notice.trim().rsplit_once("add ").unwrap().1).0,
            other,
            "{notice}"
        );
    }
}

#[test]
fn a_title_or_a_date_is_no_homework() {
    assert_all_give(
        "le chat=cat / le chien=dog / le lapin=rabbit",
        &[
            "French vocab - Les animaux\nle chat - cat\nle chien - dog\nle lapin - rabbit",
            "Les animaux = Pets\n\nle chat = cat\nle chien = dog\nle lapin = rabbit",
            "Topic: pets\nle chat: cat\nle chien: dog\nle lapin: rabbit",
            "Les animaux\nle chat,cat\nle chien,dog\n\nPlus difficile\nle lapin,rabbit\n\nBonne chance !",
        ],
    );
    assert_all_give(
        "badger / heron / otter",
        &[
            "Monday 7th September\nTopic: rivers\notter\nheron\nbadger",
            "Monday 7th September\nTopic: Rivers\nOtter\nHeron\nBadger",
            "Name: ________  Date: ________\n\nRiver animals\notter\nheron\nbadger\n\nBring this back on Friday.",
            "Animals\n\notter\nheron\nbadger",
            "River animals\notter, heron, badger",
        ],
    );
    assert_each_gives(&[
        ("February\notter\nNew York\nheron", "february / heron / new york / otter"),
        (
            "London - a capital\notter - it swims\nheron - it wades",
            "heron=it wades / london=a capital / otter=it swims",
        ),
    ]);
}

#[test]
fn a_spelling_lists_other_forms_fall_away() {
    assert_all_give(
        "accident / busy / color / grey / heron",
        &[
            "accident(ally)\nbusy/business\ngrey OR *gray\n*heron\ncolo(u)r",
            "accident(ally), busy/business, grey or gray, heron*, colo(u)r",
        ],
    );
    assert_all_give("cat / dog / trick or treat", &["cat\ntrick or treat\ndog"]);
}

#[test]
fn any_sign_that_every_line_has_parts_a_card() {
    let lines = ["/////", " ~ ", " @@ ", " >> ", " (n.) ", " [noun] ", " § "]
        .map(|sign| format!("tea cosy{sign}a hat for a pot\nkettle{sign}it boils water"));
    assert_all_give(
        "kettle=it boils water / tea cosy=a hat for a pot",
        &lines.each_ref().map(String::as_str),
    );
    assert_each_gives(&[
        ("brave (adj.) not afraid\nswift (adj.) very fast", "brave=not afraid / swift=very fast"),
        ("brave (adj.)\nswim (verb)", "brave / swim"),
    ]);
}

#[test]
fn the_full_column_is_the_word_and_the_meaning_its_clue() {
    assert_each_gives(&[
        (
            "Kanji,Kana,English\n,これ,this\n,それ,that\n私,わたし,I\n,どれ,which",
            "これ=this / それ=that / どれ=which / わたし=I",
        ),
        (
            "laufen,Wir laufen jeden Tag nach Hause.,to run\nessen,Wir essen um acht.,to eat",
            "essen=to eat / laufen=to run",
        ),
        (
            "pets,cat\npets,dog\ntools,tape measure\ntools,saw",
            "cat=pets / dog=pets / saw=tools / tape measure=tools",
        ),
    ]);
}

#[test]
fn links_placeholders_and_clozes_give_their_words() {
    assert_each_gives(&[
        (
            "| French | English |\n|---|---|\n| [nager](https://example.org/nager) | to swim |\n| courir | to run |",
            "courir=to run / nager=to swim",
        ),
        (
            "～枚,counter for flat things\n～本,counter for long things",
            "本=counter for long things / 枚=counter for flat things",
        ),
        (
            "#separator:tab\n#html:true\nThe {{c1::otter}} swims\t\nA {{c1::heron::bird}} eats {{c2::fish}}\textra",
            "fish=A heron eats fish / heron=A heron eats fish / otter=The otter swims",
        ),
    ]);
}

#[test]
fn the_preview_points_at_a_doubtful_spelling_and_offers_exact_accents() {
    let preview = |content: &str| Home::new().run("lists add - --dry-run").input(content).ok();
    assert_has(
        &preview("journey\nadventrue\ncastle\nforest\ndragon"),
        &["adventrue: is it adventure?"],
    );
    assert_has(&preview("pöytä\nkäsi\nyö\ntalo"), &["exact accents"]);
    assert!(!preview("journey\ncafé\ncastle").contains("accents"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_of_junk_takes_little_memory_and_gives_a_count() {
    let home = Home::new();
    home.write("a.json", format!("[\"cat\"{}]", ",0".repeat(500_000)));
    home.write("roster.txt", "0,\n".repeat(500_000));
    let limited = |command: &str| {
        let script = format!("ulimit -v 200000; exec {} {command}", crate::harness::BINARY);
        home.run_program("/bin/sh", "-c").arg(script)
    };
    let preview = limited("lists add a.json --dry-run").ok();
    assert!(preview.lines().count() < 20, "{preview}");
    assert_has(&preview, &["1 word", "499,992 more"]);
    limited("classes add 7B --roster roster.txt").fails(1, &["20,000 rows"]);
}

#[test]
fn spelling_lists() {
    assert_each_gives(&[
        (
            "Year 3 Spellings\nAutumn 1, week 4\n\nThis week we are looking at the prefix dis-.\n\ndisagree\ndisappear\ndisobey\ndislike\n\nYou will be tested on Thursday!",
            "disagree / disappear / dislike / disobey",
        ),
        (
            "Red group\n1. said\n2. they\n3. come\n\nBlue group\n1. people\n2. friend\n3. Wednesday",
            "come / friend / people / said / they / wednesday",
        ),
        (
            "Spelling word\tLook\tCover\tWrite\tCheck\nknight\t\t\t\t\nknee\t\t\t\t\ngnome\t\t\t\t",
            "gnome / knee / knight",
        ),
        (
            "Grade 2 - List 12 (long a)\nrain\ttrain\tpaint\nplay\tstay\tday\nBonus words: because, again",
            "again / because / day / paint / play / rain / stay / train",
        ),
        (
            "their - It is their dog.\nthere - The dog is over there.\nthey're - They're going home.",
            "their=It is their dog. / there=The dog is over there. / they're=They're going home.",
        ),
        (
            "Dear parents,\nHere are the words for the week beginning 12/10.\n\n• island\n• answer\n• listen\n\nThank you for your support,\nThe Year 4 team",
            "answer / island / listen",
        ),
        (
            "SPELLING LIST 5\nBEAUTIFUL\nDIFFERENT\nIMPORTANT\nQUESTION",
            "beautiful / different / important / question",
        ),
    ]);
}

#[test]
fn french_lists() {
    assert_each_gives(&[
        (
            "Module 2 – Ma famille\n\nle père – father\nla mère – mother\nles grands-parents (m pl) – grandparents\nl'oncle – uncle",
            "l'oncle=uncle / la mère=mother / le père=father / les grands-parents=grandparents",
        ),
        (
            "Les couleurs :\nbleu(e) : blue\nvert(e) : green\nblanc / blanche : white\nrouge : red",
            "blanc=white / bleu=blue / rouge=red / vert=green",
        ),
        (
            "Bonjour ! = Hello!\nComment ça va ? = How are you?\nTrès bien, merci = Very well, thank you\nAu revoir = Goodbye",
            "au revoir=Goodbye / bonjour !=Hello! / comment ça va ?=How are you? / très bien, merci=Very well, thank you",
        ),
        (
            "Français;Anglais;Genre\nla pomme;apple;f\nle pain;bread;m\nl'eau;water;f",
            "l'eau=water / la pomme=apple / le pain=bread",
        ),
        (
            "Mots de la dictée n° 4\nla forêt\nun château\nle chevalier\ncourir\ntoujours",
            "courir / la forêt / le chevalier / toujours / un château",
        ),
        (
            "VERBES\naller → to go\nfaire → to do, to make\n\nADJECTIFS\ngrand → big, tall\npetit → small",
            "aller=to go / faire=to do, to make / grand=big, tall / petit=small",
        ),
        (
            "un\tone\ndeux\ttwo\ndix-sept\tseventeen\nvingt et un\ttwenty-one",
            "deux=two / dix-sept=seventeen / un=one / vingt et un=twenty-one",
        ),
    ]);
}

#[test]
fn science_lists() {
    assert_each_gives(&[
        (
            "Key word\tDefinition\nNucleus\tControls the cell\nCell membrane\tLets things in and out\nCytoplasm\tWhere reactions happen",
            "cell membrane=Lets things in and out / cytoplasm=Where reactions happen / nucleus=Controls the cell",
        ),
        (
            "Forces: key vocabulary\n\nFriction: A force that slows things, such as a sledge.\nGravity: The pull of the Earth.\nAir resistance: Friction with the air.",
            "air resistance=Friction with the air. / friction=A force that slows things, such as a sledge. / gravity=The pull of the Earth.",
        ),
        (
            "Evaporation\nA liquid turns into a gas.\nCondensation\nA gas turns into a liquid.\nMelting\nA solid turns into a liquid.",
            "condensation=A gas turns into a liquid. / evaporation=A liquid turns into a gas. / melting=A solid turns into a liquid.",
        ),
        (
            "Element,Symbol,Number\nHydrogen,H,1\nHelium,He,2\nLithium,Li,3\nCarbon,C,6",
            "carbon=C / helium=He / hydrogen=H / lithium=Li",
        ),
        (
            "The Solar System\n\nMercury\nVenus\nEarth\nMars\nAsteroid belt\nJupiter",
            "asteroid belt / earth / jupiter / mars / mercury / venus",
        ),
        (
            "1. What do plants make from light? glucose\n2. Which gas do they give out? oxygen\n3. What makes a leaf green? chlorophyll",
            "chlorophyll=What makes a leaf green? / glucose=What do plants make from light? / oxygen=Which gas do they give out?",
        ),
    ]);
}

#[test]
fn a_note_or_a_clues_second_line_is_no_card_though_it_has_the_separator() {
    assert_all_give(
        "badger=digs / heron=wades / otter=swims",
        &[
            "otter: swims\nheron: wades\nbadger: digs\nDue: Friday",
            "otter - swims\nRemember - test on Monday\nheron - wades\nbadger - digs",
            "otter: swims\n heron: wades\nbadger: digs",
        ],
    );
    assert_each_gives(&[
        (
            "otter: swims\n  and eats fish: trout\nheron: wades\nbadger: digs",
            "badger=digs / heron=wades / otter=swims and eats fish: trout",
        ),
        (
            "Due: owed\nRent: paid monthly\nNote: paper money",
            "due=owed / note=paper money / rent=paid monthly",
        ),
    ]);
}

#[test]
fn a_long_line_of_words_between_commas_is_read_to_its_end() {
    let letters = || 'a'..='z';
    let words: Vec<_> =
        letters().flat_map(|one| letters().map(move |two| format!("w{one}{two}"))).collect();
    let home = Home::new();
    for (name, between) in [("one.txt", ", "), ("two.csv", ","), ("three.txt", "\t")] {
        home.write(name, words.join(between));
        let listed = home.run(&format!("words list --words {name}")).end().out;
        assert_eq!(Vec::from_iter(listed.lines()), words, "{name}");
    }
}

#[test]
fn cards_of_phrases_below_headings_are_no_glossary() {
    let cards = "un chat=a cat / un chien=a dog / un loup=a wolf / un ours=a bear";
    let list =
        "Pets\nun chat = a cat\nun chien = a dog\nWild animals\nun loup = a wolf\nun ours = a bear";
    assert_each_gives(&[
        (list, cards),
        (&list.replace(" = ", " - "), cards),
        (&list.replace(" = ", "\t"), cards),
        (
            "otter\nMeans: a furry animal\nExample: see it swim\nheron\nMeans: a tall bird\nExample: see it fish",
            "heron=Means: a tall bird Example: see it fish / otter=Means: a furry animal Example: see it swim",
        ),
    ]);
}

#[test]
fn a_number_after_a_cards_sign_is_its_clue() {
    let cards = "drei=3 / eins=1 / zwei=2";
    assert_each_gives(&[
        ("German numbers\neins = 1\nzwei = 2\ndrei = 3", cards),
        ("1 = eins\n2 = zwei\n3 = drei", cards),
        ("half = 1/2\nthird = 1/3", "half=1/2 / third=1/3"),
    ]);
    let with_commas = "eins,1\nzwei,2\ndrei,3";
    let (entries, notice) = read(with_commas, "");
    assert_eq!(entries, "drei / eins / zwei");
    assert_has(&notice, &["--column 1 --clue-column 2"]);
    assert_eq!(read(with_commas, "--read-as cards").0, cards);
}

#[test]
fn an_instruction_with_commas_is_no_row_of_words() {
    let words = "because / friend / people";
    assert_each_gives(&[
        ("1. because\n2. friend\n3. people\nRemember: look, cover, write, check!", words),
        ("because\nfriend\npeople\nTip: say it, then write it", words),
        ("because\nfriend\npeople\nDue: Friday, 8 January", words),
    ]);
}

#[test]
fn a_card_with_another_sign_than_the_rest_is_a_card_and_is_named() {
    let cards = "badger=it digs a sett / heron=it wades in pools / otter=it swims in rivers";
    let first_two = "otter = it swims in rivers\nheron = it wades in pools";
    for last in ["badger - it digs a sett", "badger: it digs a sett", "badger (n.) it digs a sett"]
    {
        let (entries, notice) = read(format!("{first_two}\n{last}"), "");
        assert_eq!(entries, cards);
        assert_has(&notice, &["another sign", "badger"]);
    }
    assert_all_give(
        cards,
        &[
            &format!("{first_two}\nbadger = it digs a sett\nRemember: learn them all by heart!"),
            &format!("{first_two}\nPart 2 - harder\nbadger = it digs a sett"),
            "otter n. it swims in rivers\nheron n. it wades in pools\nbadger n. it digs a sett",
            "Otter: it swims in rivers\nExample: See it dive.\nHeron: it wades in pools\nExample: See it fish.\nBadger: it digs a sett",
        ],
    );
}

#[test]
fn headings_marks_and_indents_are_read_as_they_are_meant() {
    assert_each_gives(&[
        ("Weather\nsunny\ncloudy\n\nSeasons\nspring\nsummer", "cloudy / spring / summer / sunny"),
        ("sunny\ncloudy\n\nFebruary\nspring", "cloudy / february / spring / sunny"),
        ("1. night\n2. light\n3. sight\n4 fright", "fright / light / night / sight"),
        (
            "Volcanoes glossary\n1. Lava\n   Molten rock that has reached\n   the surface.\n2. Dormant\n   Sleeping.",
            "dormant=Sleeping. / lava=Molten rock that has reached the surface.",
        ),
        ("station\nfiction\nmotion\nRemember your book\nMrs Green", "fiction / motion / station"),
        (
            "pizza\nfish and chips\npasta\nbread and jam",
            "bread and jam / fish and chips / pasta / pizza",
        ),
        ("la playa\nthe beach\n\nel mar\nthe sea", "el mar=the sea / la playa=the beach"),
        (
            "atom\nsmallest unit of an element\nion\na charged particle\natomic mass\nprotons plus neutrons",
            "atom=smallest unit of an element / atomic mass=protons plus neutrons / ion=a charged particle",
        ),
        (
            "Light and sound\nreflection - light bouncing off a surface\nopaque\npitch - how high or low a sound is\necho",
            "echo / opaque / pitch=how high or low a sound is / reflection=light bouncing off a surface",
        ),
        ("canis, canis, m. - dog\nvia, viae, f. - street", "canis=dog / via=street"),
    ]);
}

#[test]
fn headings_with_no_blank_line_above_them_are_left_out_and_named() {
    for content in [
        "Farm\ncat\ndog\nhen\nPaint box\nred\nblue\npink",
        "FARM\nCat\nDog\nHen\nCOULEURS\nRed\nBlue\nPink",
        "Week 4\nNouns\nCat\nDog\nHen\nPink\nAdjectives\nRed\nBlue",
    ] {
        let (entries, notice) = read(content, "");
        assert_eq!(entries, "blue / cat / dog / hen / pink / red", "{content}");
        assert_has(&notice, &["as headings"]);
    }
}

#[test]
fn words_that_only_look_like_headings_are_kept() {
    for content in [
        "London\nriver\nbridge\ntower\nParis\nstreet\nshop\npark",
        "DNA\ncell\ngene\ntrait\nRNA\nenzyme\nprotein\nclone",
        "Rose\nAnna\nOmar\nZoe\nMark\nLucy\nNina\nOtto",
        "Eyes\nNose\nMouth\nChin\nEars\nNeck\nArm\nHand",
        "Earth\nmoon\nSun\nstar\ncomet\norbit\ncrater\naxis",
        "Animals\nColours\nShapes\nNumbers\nFood\nWeather\nJobs\nSports",
    ] {
        let (entries, notice) = read(content, "");
        assert_eq!((entries.split(" / ").count(), notice.as_str()), (8, ""), "{content}");
    }
}

#[test]
fn words_that_run_over_several_lines_are_no_cards_or_phrases() {
    assert_all_give(
        "cloud / ice / rain / river / sea / water cycle / water vapour",
        &[
            "Year 4 Science\nKey vocabulary: rain, cloud, ice, sea,\nwater vapour, water cycle, river",
            "rain, cloud, water cycle,\nice, water vapour, sea,\nriver",
        ],
    );
    assert_each_gives(&[
        (
            "the and said was you\nan to he she we",
            "an / and / he / said / she / the / to / was / we / you",
        ),
        ("la salle de bains\nle jardin", "la salle de bains / le jardin"),
        (
            "otter,\"swims, dives, eats fish\",\nheron,it wades,\nwren,it sings,",
            "heron=it wades / otter=swims, dives, eats fish / wren=it sings",
        ),
        ("otter,it swims,,\nheron,it wades,,", "heron=it wades / otter=it swims"),
    ]);
}

#[test]
fn a_first_row_that_says_what_its_columns_hold_is_a_header() {
    assert_each_gives(&[
        ("City,Country\nParis,France\nOslo,Norway", "oslo=Norway / paris=France"),
        ("Element,Symbol\nHelium,He\nCarbon,C", "carbon=C / helium=He"),
        ("singular\tplural\nmouse\tmice\nfoot\tfeet", "foot=feet / mouse=mice"),
        ("hot = cold\npast = present\nup = down", "hot=cold / past=present / up=down"),
    ]);
}

#[test]
fn every_heading_of_one_kind_is_left_out() {
    assert_each_gives(&[
        (
            "EUROPE\nMalta\nSpain\nItaly\nASIA\nChina\nNepal\nJapan",
            "china / italy / japan / malta / nepal / spain",
        ),
        (
            "The Romans\n\nArmy\nlegion\nshield\n\nBuildings\nvilla\nforum",
            "forum / legion / shield / villa",
        ),
    ]);
}

#[test]
fn sayings_and_titles_stay_whole() {
    let sayings = "Look before you leap.\nHaste makes waste.\nActions speak louder than words.";
    assert_eq!(read(sayings, "").0.split(" / ").count(), 3);
    let books = "Matilda\nThe Lion, the Witch and the Wardrobe\nThe Gruffalo";
    assert_eq!(
        read(books, "--phrases").0,
        "matilda / the gruffalo / the lion, the witch and the wardrobe"
    );
}

#[test]
fn a_line_that_is_taken_for_a_title_is_named_whatever_the_flags() {
    for (content, flags) in [
        ("Amazon River\ncanopy\njaguar\nsloth", "--read-as words"),
        ("Amazon River\ncanopy = leaves\njaguar = cat\nsloth = slow", "--separator ="),
    ] {
        assert_has(&read(content, flags).1, &["Amazon River"]);
    }
}
