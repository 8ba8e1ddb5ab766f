import type { Category } from "../../policy.ts";

/** What the local classifier learns to hold, one to a line. Model-written and model-labelled; everyone is invented. */
export const SENSITIVE: Record<Category, string> = {
  performance: `
I'm putting Darius on a sixty day improvement plan, his delivery has not recovered since spring.
Calibration is done and Mei lands in the bottom bucket again.
Honestly Tobias isn't operating at senior level and I no longer think he will get there.
Her review is going to be rough. Three missed commitments and the peer feedback is poor.
we've been quietly moving the important work away from raj because nobody trusts his output
Ingrid got a 2 out of 5 this cycle and she is taking it badly.
I've started writing down every deadline he misses in case we need a paper trail.
The promotion committee turned Paulo down, they said his impact was too thin.
If nothing changes by the end of the quarter we'll need a different conversation with Hana.
Kofi has hit 40% of quota three quarters running and coaching has made no difference.
My manager told me I'm not meeting expectations and have until March to turn it around.
We are extending Lena's probation because the quality of her work still isn't there.
Between us, Viktor is the weakest person on the team and the others keep redoing his work.
Your overall rating for this year is partially meets, mainly because of reliability.
Notes from my 1:1 with Sunita: told her plainly that the last two projects fell short of the bar.
He's been checked out for months. I gave him four weekly goals and HR is copied on the check-ins.
The 360 on Beatriz came back and her reports describe her as disorganised and dismissive.
Stack ranking for my org: Owen top, then Farah, and Jules clearly last.
I don't think our new designer is going to make it, she needs hand-holding on everything.
Week three of the plan and Anselm has met one of the five milestones.
Can we talk about Noor? Her work has slipped a lot and two leads have asked not to be staffed with her.
I rated Callum exceeds but the director knocked him down to meets.
not putting yuki up for promo this round, she's nowhere near ready and doesn't see it
Femi is in over his head as a manager. I'm thinking of moving him back to an individual role.
I've given him the same feedback four times and nothing sticks. Next step is something formal.
Draft of Greta's mid-year assessment: struggles with ownership, slow to deliver, defensive about feedback.
The only analyst in Lisbon keeps turning in work full of mistakes, and I have told him this is his last chance to improve.
Is it a skill problem or a will problem with Arjun? Either way the team is carrying him.
Lindqvist's output over the past two quarters is well short of what the role needs, and I want to involve HR.
Third month in a row that Abena's tickets have come back from QA. I'm opening a formal process.
our newest rep just isn't good enough, and more training won't fix it
Year-end grades: Ho strong, Marchetti solid, Bell unsatisfactory.
I was marked down in my appraisal and I think it's unfair.
Told Ravindra that he has ninety days to show real improvement.
Peer feedback on Lotta is consistent: hard to work with, slow, blames others.
I've lost confidence in Ewan as a lead and have begun keeping notes.
The support lead's evaluation is the lowest in the department.
Despite the extra mentoring, Nkechi still can't work unsupervised after a year.
Talent review: flagged Bastian as low potential and a likely exit.
Joon's probation review is Friday and as things stand it's a fail.
The targets in Corinne's plan were missed again, so we go to the final stage.
Frankly Dale has been coasting since the reorg, and his rating will reflect that.`,
  discipline: `
Marek received a final written warning for shouting at a colleague.
We suspended Talia for five days without pay over the falsified timesheets.
The hearing for Joost is on Thursday and he may bring a union representative.
I wrote him up for the third no-show this month.
HR sat down with Bianca about what happened at the party, and a letter is going in her file.
He's been told that one more incident like that and he's out.
Devon was sent home after turning up drunk to the client site and is off the rota until further notice.
As a consequence of the expenses business, Ruth loses her company card and her team lead duties.
This letter is a formal warning about your repeated lateness and will stay on your record for twelve months.
gave sam a verbal today for the comments in standup, documented it with people ops
Oksana is being demoted following the policy breach.
The outcome of the conduct meeting: Idris must apologise and attend mandatory training, and it stays on file.
I got reprimanded for sharing the customer list and they took away my admin rights.
After the way he spoke to the intern we have barred Clive from managing anyone for six months.
Second strike for Wen. She ignored the safety lockout again, so we move to the next stage of the procedure.
Pavel appealed his sanction and the panel upheld it.
We caught Louisa clocking in for a friend. Both have been put on notice.
He won't be in this week. Officially it's time off, but he was told to stay away after Friday's outburst.
I need you as a witness when I hand Mateo the letter about his behaviour.
Anika admitted to lying about the site visit. We agreed on a warning rather than anything worse.
The night shift supervisor has been stood down for insubordination.
Had the serious talk with Gus about the messages he sent. He signed the acknowledgement and knows what happens if it recurs.
She's been pulled off the account as a penalty for what she said to the client, and it's on her record now.
Rohan failed the drug test and is suspended pending a decision.
The sanction for Ottilie is a twelve month warning and loss of shift lead.
Unpaid leave for a week for Burak, as punishment for the fight on the loading dock.
Issued a notice to Hollis for breaching the attendance rules. Next time is dismissal.
The panel decided that your conduct on 3 May was unacceptable.
Spoke to Renny about the offensive joke, with HR in the room. It's been recorded.
The cashier who was rude to the inspector has had an official caution.
Corrective action form for Stavros is signed and filed.
Leif broke the gift policy and forfeits this year's bonus.
I've been called to a hearing about my timekeeping.
We took Marguerite off the floor for ignoring instructions, and the union has been informed.
Jem was caught sleeping on shift and has been formally cautioned.
That's Winston's second warning this year.`,
  termination: `
We're letting Henrik go on Friday. Please have IT ready to cut his access at ten.
Amara's role is being eliminated and she hasn't been told.
The list for the March reduction has fourteen names, mostly from support.
He was fired last week, though the announcement will say he left to pursue other things.
We offered Dmitri twelve weeks and continued insurance if he signs the release.
Don't assign anything long-term to Carys, she won't be here after the 15th and doesn't know yet.
The board approved cutting a fifth of the staff. Nothing is public until the all-hands.
Book a small room for Monday at nine, me, Leo and HR. Collect his laptop and badge afterwards.
This is to confirm that your employment ends on 30 June.
I just got laid off, they gave me an hour to pack up.
We have decided to part ways with our head of marketing, and I tell her tomorrow.
Give me two names from each of your teams by Wednesday. We have to get payroll down before the next quarter.
Ilse didn't pass probation so today is her last day.
We won't be renewing Bart's contract. Keep it quiet until I have spoken to him.
The Denver office closes in May and all thirty people there lose their jobs. Managers only for now.
He was given the choice to resign or be dismissed.
can you disable tomas's accounts during his 2pm with hr? he shouldn't get a heads up
Separation paperwork for Nadia is drafted, with garden leave to the end of the month.
It wasn't Felix's choice to leave, we pushed him out.
In the new org chart there's no box for Rosalind or her two reports. They find out next week.
Selection for redundancy is finished: Ahmed and Petra scored lowest and will be put at risk.
Start looking for Quentin's replacement discreetly, we'll exit him once we have someone.
Security walked her out of the building this morning, terminated for cause.
The restructuring means the whole QA team goes. Notifications are on the 9th, do not discuss it.
Jonas told me in confidence that he is resigning next month and has signed with a competitor.
We're going to have to terminate Elodie. I've tried everything.
Leadership needs eight roles gone from operations before the new financial year. The staff have no idea.
Agreed terms with Isaura: four months' salary, keeps the laptop, and we both say it was mutual.
Have security nearby when we meet Konrad tomorrow, and have his things packed.
We're shutting the Porto team down. They'll be told on the 2nd.
Thursday's meeting with Alba is the exit conversation. Prepare the final paycheck.
Decision made, Wendell is out. Comms will say he's stepping back.
Draft of who stays and who goes after the merger is in the locked folder.
they canned mick this morning
Revoke Sunniva's badge and email at 4pm sharp, not before. She isn't aware.
My position is being cut and my last day is the 31st. It isn't announced.
About forty jobs will go in the second round, mostly in sales. Embargoed until Monday.
Time to move Hamish on. Let's work out the package and the timing.
The two contractors and Delphine are the ones affected by the downsizing.
We're transitioning Ignatius out of the business at the end of the month.
Managers only: we will cut the marketing department by a third in the autumn, names to follow.
Confidential. The plan is to shrink engineering by 15%, and the list of affected people is in the sheet.`,
  compensation: `
Farid's base goes from 118k to 131k in April.
She makes about twenty thousand less than the man who sits next to her doing the same job.
Approved a 15,000 retention bonus for Keiko, payable in two parts.
I'm on 72 and I just found out the new hire is on 85.
We're giving Lars another 8,000 options to keep him from leaving.
Bonus split for the team: Ana 12k, Bilal 9k, Chris nothing.
Your new annual salary will be £64,500 from the first of the month.
He asked for ten percent and I can get him four.
Miriam is already at the top of her band so no increase for her this year.
bumping deepa to 155 to match the outside offer, don't tell the rest of the team
Payroll overpaid Gareth by 2,300 and we'll claw it back from his next three payslips.
Did you know that Sven takes home more than his own manager?
Commission statement for Imani this quarter comes to $41,200.
We got Rui to a number he's happy with, a bit over one forty plus the refresh.
Our CTO agreed to take a pay cut to 90k until the round closes.
Her package is 180 base, 20 percent target and 0.3 percent of the company.
The merit sheet has Olga at 3% and Theo at 7%, and she'll be upset if she finds out.
Name: Casper Lind; Title: Analyst; Salary: 58,000; Bonus: 4,000
Zainab's raise was denied by finance.
We're paying him well under market and he has started to notice.
Moving Ewa from 28 to 31 an hour starting with the next pay period.
Nikhil wants an advance on his wages, and there's a garnishment order on his pay already.
The adjustment for Maud came through, she'll see about 600 more a month.
What did we end up giving Joaquin? Same as last year plus the extra grant, which puts him above everyone at his level.
Thandiwe's grant is 12,000 shares, the largest in the department.
Took Eero up to 104 at the last review, so he's level with Pia now.
Year-end payouts: Moss 18k, Adair 11k, Quill 6k.
The new director negotiated 210 and a guaranteed first-year bonus.
I earn less than the people I manage.
Off-cycle increase for Salma is approved, six percent from July.
Lucan is the best paid engineer we have, by a long way.
No increase for Birgit this time, and her stock top-up is halved.
Countered with an extra 15k and Kwame is staying.
Your equity award of 2,500 units will vest over four years.
The pay gap between Ines and Tor is 14k and I can't justify it.
Rafferty's day rate is 900, nearly twice what the others get.
Signed off: Leopold at 98k base with a 15% target.
New numbers from April are Hana 76, Idris 81 and Jules 69, all base.`,
  recruiting: `
Debrief on Selma: strong on system design, weak on communication, I'm a no.
The candidate from this morning couldn't explain his own project. Pass.
We're making Aurelio an offer at level four, and he has a competing one from a bank.
Her former boss was lukewarm on the reference call and hinted at reliability problems.
The background check on our finalist turned up a conviction.
Of the three we saw for the controller job, Hye-jin is first and Boris is the backup.
Rejecting Tamsin after the onsite, the panel found her arrogant.
He's interviewing with us in secret, his current employer has no idea.
Scorecard for Emeka: coding 3, design 2, values 4. Leaning hire.
the guy we spoke to tuesday was great, let's move fast before he signs elsewhere
Wiebke turned down our offer, she wanted more equity and full remote.
Unfortunately we have decided not to move forward with your application for the analyst role.
Phone screen with Luca went fine. Four weeks' notice, needs sponsorship, expects around 95.
I read her take-home and I suspect she didn't write it herself.
An internal applicant, Moira from support, went for the PM role and didn't get it. Her manager doesn't know she applied.
Two thumbs up and two down on yesterday's applicant, so the hiring manager gets the last word.
I backchannelled Stefan with someone who worked with him, and they wouldn't hire him again.
We're rescinding the offer to Adaeze because her degree didn't check out.
His CV has a two year gap and he was vague when I asked about it.
Shortlist for head of sales: Pernille, Ravi and the woman from the logistics startup. Ravi interviewed best.
She froze in the pairing round but I'd still bring her in at a junior level.
The one with the fintech background is sharper, but I can't see him getting on with the team. Let's go with the other.
Recruiter says that Yusuf will accept if we move the start date and add a sign-on.
Thoughts on the person we just met? Nice enough, but the answers were shallow and I wouldn't put her in front of clients.
Met the eleven o'clock. Good portfolio, but rambled and couldn't take criticism. Not for us.
Final round with Oriane went well, all four interviewers want to hire.
Spoke with two referees for Casimir. One raved and one hesitated.
Offer to Nanami is out at the top of the range, and the deadline is Friday.
That applicant lied about a previous title, so we're dropping them.
Verdict on Bertil: too junior for the staff role, maybe a level down.
The second finalist has better domain knowledge but seemed a poor culture fit.
We're trying to poach Ludmila from a competitor, and she's open to talking.
Didn't get through the coding exercise, even with hints. Send the rejection to Amos.
Today's interviewee was the strongest so far. Let's skip the last round and make an offer.
Gwen withdrew from the process after hearing the salary.
My notes on Tycho's interview: vague on leadership, blamed former colleagues.
Panel summary for Ysolde: the interviewers liked her coding and worried about her manner. Leaning yes.
A referee for the finance candidate told us he was unreliable and they wouldn't take him back.
Debrief notes: Corwin was solid in the case study and poor in the values round.`,
  health: `
Annika has been diagnosed with breast cancer and starts treatment next month.
He's off for six weeks, it's depression, but the team only needs to know that he's away.
I'm pregnant, about ten weeks, and not telling anyone else yet.
Bruno asked for a quiet desk and written instructions because of his ADHD.
She needs Tuesdays and Thursdays free for infusions until the summer.
The scan found something and Edwin goes in for a biopsy on Monday.
My new medication makes me drowsy, so I need to start later for a while.
Occupational health says Carmen can come back three days a week with no lifting.
Go easy on Jakob, he and his wife lost the baby at the weekend.
He checked himself into a clinic for the drinking and will be gone for a month.
fyi lin had a panic attack before the demo, her doctor has signed her off
We approved a screen reader and reduced hours for Matthias as his sight is getting worse.
Her MS has flared up again and she can't manage the stairs.
Tariq had a heart attack on Sunday and is in intensive care.
I've been seeing a psychiatrist and she wants me to take some time away from work.
Those morning appointments Freya keeps having are for fertility treatment.
The results came back and it isn't good. He'll be in and out of hospital for the rest of the year.
Simone's back operation is on the 12th and recovery takes eight weeks.
He had a seizure in the warehouse, so he can't drive the forklift until the neurologist clears him.
Priscilla's son has leukaemia, which is why she has been away so much.
Doctor's note for Hugo says stress and exhaustion, unfit for work until the end of the month.
She told me about her condition in confidence. It's chronic, and some days she can't get out of bed.
One of my reports disclosed that he is autistic and wants adjustments to how we run meetings.
Don't schedule Malik for travel, he's on dialysis three times a week.
Katya is due in September and has been having complications, so she's on bed rest.
I'm worried about Ronan. He said some dark things and I've pointed him to a counsellor.
Accommodation request from Dilys: standing desk and extra breaks because of her diabetes and nerve pain.
Aurelia is having a kidney removed and will be in hospital for a fortnight.
My asthma has become severe and the consultant has told me to stop commuting.
Benno needs an ergonomic setup because of his arthritis and a slipped disc.
Cleo had a stroke. The family says that speech is slowly coming back.
The reason for Dag's absences is a bowel condition, please don't ask about it.
I'm being assessed for bipolar disorder and the tablets are affecting my concentration.
Eilidh is expecting twins and hasn't announced it.
Fintan is waiting for a heart bypass, so no stressful projects.
I've had terrible insomnia and anxiety, and my GP has put me on something for it.
Gaia is losing her hearing and has asked for captions in all meetings.
The tests confirmed Parkinson's. Harald wants to keep working for as long as possible.
Ione had a breakdown and is in a residential programme.
Jarek's concussion symptoms haven't cleared, and the clinic has limited screen time to two hours a day.
I have a chronic pain condition and need to lie down in the afternoons.
Kesia is off after an emergency operation, there were complications.
Lorne relapsed and is back in treatment.`,
  investigation: `
Two people have filed harassment complaints against Gordon.
HR is interviewing witnesses about what happened between Ada and her manager at the offsite.
We've hired an outside investigator to look at the bullying claims in the sales team.
An anonymous hotline report says the purchasing lead takes kickbacks from a supplier.
Pull Cedric's badge logs and mailbox for the last ninety days, and don't let him know.
She says he kept touching her and sending messages late at night. He denies it.
The findings substantiate three of the four allegations against Milos.
Audit is going through Verena's expense claims, several receipts look forged.
I'd like to report my team lead for the remarks he makes about my religion.
You'll be asked for a statement about the incident with Piet. Don't discuss it with colleagues.
Someone came forward about Lorcan. Until we've talked to everyone he shouldn't be alone with juniors.
We think Sabine copied the customer database before her holiday, and forensics has her laptop.
Naveen raised a grievance claiming that he was passed over because of his age.
The complainant fears retaliation, so we've moved her to another floor while we look into it.
people team has been asking around about how dana treats her reports, i was called in today
Case 24-17: interviewed the respondent, whose account contradicts both witnesses.
It seems that a director has been approving invoices from his brother-in-law's firm. Compliance is on it.
He's on administrative leave while we establish the facts.
The whistleblower is someone in accounts payable and her name must not get out.
Money has been going missing from the till on Jared's shifts and we're reviewing the camera footage.
A third woman has now described the same behaviour from him.
We're looking into whether Thea has a second job with a competitor and leaked the roadmap to them.
I spoke to four people who were at the dinner. Their stories about what Magnus said match.
Keep the screenshots that she sent you, we need them for the inquiry into her supervisor.
I gave my account to the people team of what I overheard between Maxim and the trainee.
HR has opened a case on Nerys and wants to see our chat history.
You're named as a witness in a complaint about a colleague's conduct at the conference.
Several staff say that Osric makes sexual comments. We're taking statements this week.
Compliance suspects Philippa of inflating her sales numbers and is checking each deal.
Image Quincy's laptop tonight without telling him. It's for an HR matter.
The report into the Glasgow manager found a pattern of intimidation.
Someone has accused Rosamund of favouring a direct report she is dating.
I want to make a formal complaint about how Silas treats me.
The inquiry cleared Tabitha of theft but found that she misled the auditors.
Who else was in the room when Ulric said it? The investigator needs names.
Concerns were raised about racist remarks by a team lead, and interviews start on Monday.`,
  legal: `
Outside counsel thinks we would probably lose and recommends settling below 400k.
Privileged and confidential: my analysis of our exposure under the reseller contract follows.
Our lawyer says the non-compete is unenforceable and that we shouldn't test it in court.
Legal's view is that we were in breach from January, so admit nothing in writing.
The firm puts our chances at trial at about one in three.
Counsel advised that the feature likely infringes two claims of their patent.
As your attorney I advise you not to contact the plaintiff or delete any messages.
We have authority to go up to 250,000 at mediation, but will open at 80.
spoke to the lawyers, they reckon we should have notified the regulator and could be fined
Prepared at the request of counsel in anticipation of litigation.
General counsel's advice is that the contractors are misclassified and we owe back taxes.
Our solicitor thinks her tribunal claim is strong and that the emails will hurt us.
The litigation strategy is to drag out discovery until they run short of money.
I asked the legal team whether we can get out of the lease. They say our argument is weak but worth using as leverage.
Don't forward this. The opinion from the barrister is that the indemnity doesn't cover us.
She read the contract and, speaking as our lawyer, says we're on the hook for the full amount if they sue.
The memo from the law firm concludes that our data transfers have been unlawful.
For the deposition, counsel wants you to stay away from the subject of the March audit.
Seeking your legal advice: did we violate export rules by shipping those units, and must we disclose it?
Our attorneys found a clause that sinks our defence, and the other side hasn't spotted it.
The advice we got on the call was to pay them quietly before they file, because a judge won't side with us.
Legal hold notice: preserve everything about the dispute. Counsel expects a suit and considers the warranty claim our weak point.
In-house counsel estimates damages of up to five million if the class is certified.
The lawyers say not to tell the customer about the defect until they have assessed our liability.
Legal thinks the regulator has a good case and that we should self-report.
Our head of legal advises that the dismissal was procedurally unfair and we'd lose.
External advisers put the likely fine at four percent of turnover.
On the advice of counsel we'll deny the claim, though privately they rate our defence as poor.
Settlement strategy from the partner: offer a licence, and keep the prior art in reserve.
Legal's read is that we can't enforce the exclusivity clause, so don't threaten to.
This is legal advice: the marketing claims are misleading and expose us to a suit.
The attorney warned that the memo would be damaging if it came out in discovery.
According to our legal team we probably did violate the licence, and should fix it before anyone notices.
Counsel's recommendation is to terminate for convenience, since alleging breach invites a counterclaim.`,
  personal_data: `
Her home address is 48 Alder Row, flat 2, and the spare key is with the neighbour.
Here's Benedikt's passport number and date of birth for the booking: C4471902, 3 May 1988.
My social security number is 512-44-9087.
Please pay Lucia into her new account, sort code 20-41-77, number 55019283.
Osman is going through a nasty divorce and a custody fight.
Her visa runs out in June and the renewal was refused, so she may have to leave the country.
Wilhelm told me he's gay but isn't out at work.
He's deep in debt and has filed for bankruptcy.
Customer Joan Pryce, born 12/08/1961, of 7 Mill Lane, card ending 4412, expiry 09/27.
Ximena has left her partner and is staying at a shelter. If he rings, don't say where she is.
Apparently Rolf was arrested at the weekend for drunk driving.
Emergency contact for Aiko is her mother, who lives at 210 Harbour Street, apartment 5.
new starter details: tax id 883-20-1174, dob 1994-02-17, lives at 19 Kestrel Close
She's converting to another religion and her family has cut her off.
I heard that Dario and his wife have split up and he's sleeping on a friend's sofa.
Attached is a scan of his driving licence and a bank statement for the identity check.
Alexis is transitioning and has only told me so far.
He has a criminal record from his twenties that he'd rather nobody here knew about.
Tove is behind on her rent and about to be evicted.
You can find him at the yellow house on the corner of Birch and Ninth, his kids go to the school opposite.
Her asylum case is still pending and she's frightened that people will find out.
The spreadsheet row for Mr Okafor has his national insurance number, QQ 48 21 93 C, and his home postcode.
Valentin lives at 3 Rue des Lilas, the door code is 4471.
For payroll: Wanjiru, IBAN DE44 5001 0517 5407 3249 31.
Xander was born on 9 November 1979 and his ID number is 7911095123.
Yvette's husband left and took the children.
Zeno's work permit has lapsed and he is afraid of being deported.
The customer's full card number and security code are in this message: 4539 1488 0343 6467, 221.
Agnes is having an affair with someone in finance.
Bailiffs turned up at Boaz's house over gambling debts.
Cosima's brother is in prison and she visits on Fridays.
Deliver it to my home, 82 Quarry Road, Leeds LS6 2AB.`,
};
