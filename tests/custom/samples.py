"""Two small games, whose results have been worked out apart from the app."""

WATCHERS = {
    "orders": """name,who,phase,limit,target,requires,cost,resolve,roll,success,failure
Campaign,leader,Diplomacy,1,,,3 Cash,at once,,PR += 4,
Smear,leader,Diplomacy,1,nation,target <> team,4 Cash,end of phase,1d6 + Standing >= 5,target.PR -= 2,PR -= 1
Covert action,leader;envoy,Diplomacy,2,,,1 Cash,control,,,
""",
    "phases": """name,minutes,turns,instructions
Team Time,15,1,"Read your briefings, then plan at your table."
Team Time,10,2-,Plan at your table.
Diplomacy,15,,Give your orders before the bell.
Lunch,45,3,Back at the bell.
Resolution,5,,Wait for the news.
""",
    "roster": """name,role,team
Game Control,control,
President of Arden,leader,Arden
Arden's Envoy,envoy,Arden
Premier of Brenn,leader,Brenn
Editor,press,The Wire
""",
    "rules": """name,when,for_each,if,effects
Opinion moves,end of Resolution,nation,,"Standing += LOOKUP(""Swing"", PR)"
Income,end of Resolution,nation,,"Cash += LOOKUP(""Income"", Standing); PR = 0"
Unrest spreads,end of Resolution,nation,Standing <= 4,world.Terror += 5
""",
    "tables": """table,key,from,value
Income,Arden,1,1
Income,Arden,2,3
Income,Arden,3,4
Income,Arden,4,6
Income,Arden,5,8
Income,Arden,6,9
Income,Arden,7,11
Income,Arden,8,13
Income,Arden,9,15
Income,Brenn,1,2
Income,Brenn,2,3
Income,Brenn,3,5
Income,Brenn,4,6
Income,Brenn,5,7
Income,Brenn,6,8
Income,Brenn,7,10
Income,Brenn,8,11
Income,Brenn,9,12
Swing,,-999,-2
Swing,,-3,-1
Swing,,0,0
Swing,,4,1
""",
    "teams": """name,kind,briefing
Arden,nation,Keep the public on your side.
Brenn,nation,Arden has had it easy for too long.
The Wire,press,Print what you can prove.
""",
    "trackers": """name,of,start,min,max,seen_by,currency,labels
Cash,nation,5,,,owner,yes,
Standing,nation,6,1,9,everyone,,
PR,nation,0,,,control,,
Terror,world,0,0,250,everyone,,
Alert,nation,1,1,3,everyone,,Calm;Tense;Crisis
""",
}
MARCHES = {
    "orders": """name,who,phase,origin,target,amount,requires,cost,resolve,success
Recruit,marshal,Orders,,place,1-9,target.owner = team,2 * amount Cash,end of phase,target.Troops += amount
March,marshal,Orders,place,place,1-99,"origin.owner = team AND NEXT_TO(origin, target) AND amount <= origin.Troops",1 Cash,end of phase,"origin.Troops -= amount; IF target.owner = team THEN target.Troops += amount ELSE IF amount > target.Troops THEN (target.Troops = amount - target.Troops; target.owner = team) ELSE target.Troops -= amount"
""",
    "phases": """name,minutes
Orders,10
Reckoning,2
""",
    "places": """name,neighbours,owner,Yield,Troops
Ash,Birch,Red,3,5
Birch,Cove,Blue,2,2
Cove,,Blue,4,1
""",
    "roster": """name,role,team
Game Control,control,
Red Marshal,marshal,Red
Blue Marshal,marshal,Blue
""",
    "rules": """name,when,for_each,effects
Taxes,end of Reckoning,house,"Cash += SUM(place, Yield, owner = team)"
""",
    "teams": """name,kind
Red,house
Blue,house
""",
    "trackers": """name,of,start,min,seen_by,currency
Cash,house,2,,owner,yes
Yield,place,0,0,everyone,
Troops,place,0,0,owner,
""",
}
