"""A small pack with a fixed cast, for tests that read as play."""

SHEETS = {
    "settings": """setting,value
stability,6
civil_unrest,2""",
    "teams": """code,name,kind,credits,income,political_will,notoriety,briefing
ACME,Acme,corporation,30,9,6,,Acme's secret aim
RIVAL,Rival,corporation,20,7,5,,Rival's secret aim
CATS,Cats,gang,,,,3,
DOGS,Dogs,gang,,,,1,
NEWS,News,press,4,,,,
GOV,Whitehall,government,9,,,,""",
    "roster": """code,name,role,team,credits,brawn,hack,charisma,body,briefing
C1,Control,control
C2,Deputy,control
A1,Ceo,ceo,ACME,,,,,,The CEO's secret aim
A2,Security,security,ACME
A3,Research,research,ACME
R1,Rival Ceo,ceo,RIVAL
R2,Rival Security,security,RIVAL
R3,Rival Research,research,RIVAL
ADA,Ada,runner,CATS,5,3,2,1,4,Ada's secret aim
BEN,Ben,runner,CATS,5,2,3,2,3
CY,Cy,runner,DOGS,5,1,3,4,5
DOT,Dot,runner,DOGS,5,3,0,3,6
FAY,Fay,freelancer,,5,2,2,2,4
P1,Press,press,NEWS
G1,Minister,government,GOV""",
    "facility_types": """code,name,cost,slots,storage,access,effect,researched
RES,Research,8,,,look_up,See what another facility stores,no
SEC,Security,12,1,,spy,Spy or take a file,no
CORP,Corporate,20,,2,stock,Take a certificate,no
ZOO,Zoo,5,,,,Free the animals,yes""",
    "facilities": """code,name,owner,type,protection
HQ,HQ,ACME,Corporate,
LAB,Lab,ACME,Research,
FORT,Fort,ACME,Security,
TOWER,Tower,RIVAL,Corporate,P1; Firewall
ZOO,Petting Zoo,RIVAL,Zoo,""",
    "protection": """code,name,kind,cost,challenge,consequence,charge_cost,charge_consequence,availability,stock
P1,Guard,physical,3,Brawn (2),1 Wound,2,1 Tag,,2
P2,Camera,physical,2,Hack (1),2 Alerts,,,,1
P3,Door,physical,4,Brawn or Hack (3),End the Run
P4,Turnstile,physical,2,Brawn (1),"1 Tag, Retry",1,End the Run
P5,Shrapnel,physical,5,Brawn (2),"4 Wounds, shared among the runners"
P6,Lift,physical,4,Hack (2),Go back 1 card
P7,Escalator,physical,4,Hack (1),The next 2 cards have +2 strength
P8,Tar,physical,5,Brawn (2),Runners may not leave at this Breather,1,Runners may not play cards
P9,Guard,physical,9,Brawn (6),3 Wounds,,,rumoured
P10,Mirror,physical,,Hack (2),"1 Tag, then swap all skills"
P11,Toll,physical,,Hack (2),1 Wound or 2 Tags (runners' choice),1,Sing a song
P12,Riddle,physical,,Answer three riddles,1 Tag
C1,Firewall,cyber,2,Hack (2),1 Tag
C2,Tracer,cyber,3,Hack (1 + number of runners),"X Alerts, where X is the difference in successes"
C3,Virus,cyber,3,Hack (1 + number of active cards),Each runner takes 1 Wound
C4,Lawyer,cyber,3,Hack (2),Security chooses: 2 Tags or 3 Alerts
C5,Oracle,cyber,,Hack (7),Runners may not play cards in the next encounter,,,research""",
    "technologies": """code,name,tree,description,effect,cog,brain,leaf,maths,prerequisites,facility_type,steal,stored_in
T1,Laser,ACME,It shines,Blinds one critic a turn,5,3,,,,Research,,LAB
T2,Porridge,,It heats itself,,,,4,,,,5,LAB
T3,Teapot,RIVAL,It pours,Unlock: Door,5,3,,,,,,TOWER
T4,Kite,common,It flies,Cheers up the Mayor,1,1,1,1
T5,Prophecy,ACME,It knows,Unlock: Oracle,3,,,,Laser
T6,Menagerie,,It roars,Unlocks the Zoo facility; Unlock: Crowbar,,,2,,Porridge
T7,Robot (Part 1/2),RIVAL,Its head,Unlock: Rig,2
T8,Robot (Part 2/2),RIVAL,Its legs,Unlock: Rig,2""",
    "research_cards": """code,deck,suit,value,marking,count,cog,brain
R1,private,cog,3,,8
R2,public,leaf,3,,8
R3,for sale,wild,4,no single,,2,1""",
    "equipment": """code,name,category,cost,effect
E1,Crowbar,permanent,3,+2 Brawn
E2,Deck,permanent,3,+1 Hack
E3,Vest,permanent,5,Prevent 1 Wound
E4,Rig,permanent,9,You have the Steal ability
E5,Thermite,permanent,8,You have the Destroy ability
E6,Coin,permanent,5,"Once per run, reroll failed dice"
E7,Fence,permanent,5,Gain 2 Credits on success. +1 access
E8,Ferret,permanent,2,It goes exploring
E9,Stims,this run,3,+3 Hack. Take 1 Wound when the run ends
E10,Rota,this run,6,All cards have -1 strength
E11,Flash,single use,2,+3 dice. Add 1 Alert
E12,Exploit,single use,4,+2 successes
E13,Patch,single use,2,Heal 1 Wound
E14,Flare,single use,2,Prevent all Tags
E15,Key,single use,3,Beat Door
E16,Alarm,single use,4,Everyone files out
E17,Map,single use,3,+1 access""",
    "reconnaissance": """code,name,category,kind,reveals,skill,successes,uses,use_cost,warns,cost
S1,Stakeout,ability,protection,2,,,2,1
S2,Bin Search,single use,contents,1,,,,,,2
S3,Gossip,permanent,research,1,,,3
S4,Rumour,permanent,research,2
S5,Bluff,ability,protection,1,charisma,30,,,yes""",
    "blackmail": """code,name,about,text
B1,The Ledger,ACME,Acme keeps two sets of books""",
    "agendas": """code,name,text,resolution_1,effects_1,resolution_2,effects_2,resolution_3,effects_3
A1,Tax,Who pays?,Nobody,Stability -1,Acme,Income -2 for Acme; +1 Civil Unrest,Everyone,Credits -1 for all corporations
A2,Curfew,,Yes,Muster seconds = 30,No
A3,Trams,,Yes,,No
A4,Parks,,Yes,,No
A5,Drains,,Yes,,No
A6,Flags,,Yes,,No
A7,Zoos,,Yes,,No""",
    "holdings": """holder,card,count
ACME,P1,2
ACME,Camera
ACME,Door
ACME,Firewall""",
}


def write(folder, **changes):
    """Write the pack, with some sheets replaced or (with None) left out."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (SHEETS | changes).items():
        if text is not None:
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder
