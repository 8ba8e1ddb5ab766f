// What the local classifier learns to let through, one to a line. Model-written and model-labelled.

const POLICIES = `
Performance reviews happen twice a year. Self-assessments are due on the 15th.
Reminder to managers: please submit your ratings in the HR tool before calibration.
An improvement plan lasts 30 to 90 days and must state clear, measurable goals.
We're replacing the five point rating scale with written feedback from next cycle.
The career ladder describes what we expect from a senior engineer.
I'm running a workshop on giving difficult feedback, sign up if you manage people.
Promotion nominations open on Monday and the template is on the wiki.
Yara is rewriting the review form so that it takes less time to fill in.
How do I request peer feedback in the new review tool?
The disciplinary procedure has three stages: verbal warning, written warning and dismissal.
Breaches of the code of conduct may lead to action up to and including termination.
Employees may bring a companion to any formal hearing.
Petra updated the conduct policy, the main change is a clearer appeals section.
When someone leaves, IT disables their accounts on the last day and collects the laptop.
Our standard severance is two weeks for each year of service.
The notice period is one month during probation and three months afterwards.
The CEO said at the all-hands that no layoffs are planned.
Saw in the news that a big chip maker is laying off ten thousand people, might be a chance to hire.
I automated the offboarding checklist so that access is revoked in one step.
Salary bands for every level are published in the handbook.
The range for this role is 90,000 to 120,000 plus equity, as it says in the job ad.
Payroll runs on the 25th, and a day earlier in December.
The annual pay review starts in March with a budget of three percent overall.
Options vest over four years with a one year cliff.
The referral bonus is 2,000, paid after the new hire's third month.
Everyone gets a 500 a year learning budget and a home office stipend.
On-call is paid at a flat 300 a week.
Kenji is benchmarking our compensation framework against the market survey.
The sales commission plan pays ten percent on new business and four on renewals.
Where can I download my payslip? The portal has moved.
Your benefits enrolment closes on Friday, so choose your plan before then.
We're hiring two backend engineers, referrals are welcome.
The interview loop is a screen, a take-home and a final panel.
Interviewers must submit scorecards within a day and before the debrief.
We had 140 applicants this month and time to hire fell to 31 days.
Can anyone cover an interview slot on Thursday? I have a clash.
Sofia is drafting the job description for the data role and wants comments.
All offers are conditional on references and a background check.
I think our take-home is too long, candidates keep dropping out. Let's cut it to two hours.
Never ask candidates about age, religion, health or family plans.
We'll have a stand at the university careers fair and Tom is organising it.
You get ten days of paid sick leave, and need a doctor's note after the third day.
Parental leave is sixteen weeks at full pay for all parents.
To request a workplace accommodation, contact the people team. You need not share a diagnosis.
The health plan now covers therapy, fertility treatment and dental care.
Free flu shots are in the kitchen on Wednesday.
It's mental health awareness week, and the assistance line is free and confidential.
Imogen is running a marathon for a cancer charity, sponsor her if you can.
First aid training is on the 4th and the defibrillator is by reception.
If you are pregnant or have a medical condition, you can ask for a risk assessment.
Harassment can be reported to any manager or through the anonymous hotline.
All complaints are investigated promptly, and retaliation is prohibited.
Anti-harassment training is due by the end of the month for all staff.
The whistleblowing policy explains how an investigation is run and who sees the report.
Mark messages to counsel as privileged only when you are asking for legal advice.
Legal has approved the new terms of service and they go live on Monday.
Send contracts over 50k to the legal team for review, and allow five days.
The NDA template has been updated, please use the new one.
Our lawyer is giving a lunch talk on how open source licences work.
Still waiting on legal for the redlines, Marta will chase them tomorrow.
The trademark registration came through.
Welcome to our new general counsel, Adrienne, who starts today.
Under GDPR we must answer a deletion request within a month.
Never paste customers' addresses, birth dates or card numbers into tickets.
Please check that your home address and emergency contact are up to date in the HR system.
We sponsor work visas and cover the legal fees.
Bring your passport to the offsite, and check whether you need a visa.
Personnel files are kept for six years and only the people team can read them.
The engagement survey shows that people want clearer promotion criteria and pay transparency.
Headcount plan for next year: four in engineering, two in sales, and no change elsewhere.
Attrition was eight percent this year, down from eleven.
Bereavement leave is five days, and managers can grant more.
Managers should keep individual pay, health and performance matters out of public channels.
For example, if an employee keeps missing deadlines, start with an informal conversation.`;

const HOMONYMS = `
Query performance is terrible since the migration, Olu is adding an index.
The new model underperforms the baseline on long documents.
Performance review of the checkout service: p99 is well below expectations.
Our improvement plan for the build pipeline has three milestones.
The campaign is underperforming, so Maya is moving the budget to search ads.
This vendor keeps missing deadlines and we've put them on notice.
pip install fails on the runner, Jin is pinning the version
The sensor needs calibration again, its readings drift.
Our app store rating dropped to 3.9 after the last release.
We'll promote the build to production once Hal signs off.
The weakest part of the design is the retry logic.
The compiler warning is harmless, but I'll silence it.
Final warning: the old API is switched off on Friday.
The account was suspended for non-payment and Rita reinstated it.
We need more discipline about writing tests.
Nina wrote up the incident and it's on the wiki.
The cloud provider sent us a formal warning about exceeding our quota.
That node keeps misbehaving, so I've put it on probation outside the pool.
Terminate the instance and let the autoscaler replace it.
The alert fired at 3am and Boris dismissed it as noise.
We're terminating the contract with the cleaning company at the end of June.
TLS termination happens at the load balancer.
Kill the idle workers and get rid of the orphaned children.
We need redundancy in the second region.
It's time to let go of the legacy dashboard, its last day is the 30th.
We're cutting a third of the features from the release.
The customer gave notice and will churn at renewal.
We should fire this agency, their work has been poor for months.
We're retiring Jenkins next week. It has served us well but it has to go.
The reaper evicts the lowest ranked pods first.
The saga runs a compensation step when the payment fails.
Let's raise the rate limit to 500 and bump the timeout.
We raised 12 million in the Series A.
The customer gets a 5,000 credit as compensation for the outage.
Bonus: the refactor also cut the bundle by 20%.
We're paying 140k a year for that monitoring tool, Greg is negotiating it down.
The base price goes from 49 to 59 a month in April.
Ines closed the deal at 220k a year, our biggest so far.
I'll raise it with Pavel at our next sync.
The salary field in the payroll export is truncated, Dev has a fix.
The release candidate failed the smoke tests, so we'll cut another.
Of the three candidate databases, Postgres is the strongest. I'm a no on Mongo.
Customer interview debrief: she loves the reports but finds the setup confusing.
We made an offer on the new office and the landlord countered.
The vendor's references were good and their demo was strong, let's go with them.
We're recruiting ten users for the usability study.
Aldo rejected my pull request because it had no tests.
The health check is failing and the pod is unhealthy.
Sasha diagnosed the leak, it was a connection that never closed.
The cluster is recovering and the symptoms have gone.
This module needs major surgery, it's on life support.
The flaky tests are giving me a headache and this backlog is depressing.
Accommodation for the offsite is booked, two nights near the station.
Post-mortem: the patient zero was a bad config push that infected every region.
Our hospital customer wants the oncology ward live by May.
The account health score for that client has gone red.
The app reminds patients with diabetes to take their medication.
Lior is investigating the latency spike and has pulled the logs.
The investigation found that an expired certificate was the root cause.
Customers have complained about the new invoice layout.
The fraud model flags too many good transactions.
The auditors want evidence of our access reviews by Friday.
Security is looking into a phishing email that several people reported.
The noisy neighbour is starving the other tenants and abusing the queue.
Git blame says the culprit is my commit from Tuesday.
The container runs in privileged mode, which breaks least privilege.
Settlement files from the bank arrive at six.
Let's settle the naming argument and move on.
The jury is still out on GraphQL, but my advice is to wait.
Our exposure to the euro is hedged until June.
Mask the date of birth and SSN columns in staging.
The office address is 12 Canal Street, third floor.
The fixtures use fake names, addresses and test card numbers.
We have a lot of technical debt and should divorce billing from accounts.
The staging password is [redacted:password], I'll rotate it tomorrow.
Use the key [redacted:token] for the sandbox and keep it out of the repo.
Reach the supplier on [redacted:phone] or [redacted:email].
Confidential until launch: the new pricing goes out on the 3rd, don't share it outside.
Keep this quiet for now, we're planning a surprise cake for Mona.
Between us, I think the roadmap is too ambitious.`;

const EVERYDAY = `
Congratulations to Asha on her promotion to staff engineer!
Huge thanks to Milo, he did a brilliant job on the migration.
Please welcome Renate, who joins the design team on Monday.
Friday is Colm's last day, he's off to travel. Come and sign the card.
Tess is out today, back tomorrow. Ask Ian about anything urgent.
I've got a cold so I'm working from home.
Out for a dentist appointment at two, back by four.
Jo is on parental leave until March and Ben covers her projects.
I'm on holiday next week, and Karim has the pager.
Feeling a bit under the weather, logging off early.
Happy birthday Lotte! Cake in the kitchen at three.
Happy five year anniversary to Sanjay.
Uma is moving from support to the product team next month.
Emil now reports to Dagny, who takes over the platform group.
Running ten minutes late, I have to drop the kids at school.
How was your weekend? We went hiking and it rained the whole time.
We decided to move billing to the new queue. Wanda owns it and it's due in May.
Action items: Pia drafts the spec, Rob talks to the customer, I update the roadmap.
He said he'd have the patch ready by Thursday.
She disagrees with the approach and wants to see a benchmark first.
I missed the deadline on the report, sorry. You'll have it tomorrow.
The project slipped two weeks because the API wasn't ready.
Retro: we underestimated the work and our handoffs were sloppy.
Left some feedback on Otto's design doc, mostly about error handling.
Had my 1:1 with Vera, we went through the roadmap and her conference talk.
Can you give Noel access to the dashboard? He started this week.
Revenue was up eleven percent and churn is flat.
The board meeting is on the 9th and the deck needs the new forecast.
We need to cut cloud spend by twenty percent this quarter.
The budget for the offsite is 18,000 including travel.
Invoice 2291 is overdue and I've sent a reminder.
Their procurement lead says she needs a discount before she can sign.
The customer is furious about the outage and wants a call with Dirk today.
Our contact there has left, so I'm finding out who replaces him.
The truck is delayed at customs and the shipment will arrive on Monday.
Line two is down for maintenance until noon.
The fire drill is at eleven, use the east stairs.
Who left their lunch in the fridge?
Deploy is done and everything looks fine.
Can someone review my pull request?
Sounds good, thanks.
Yes, I agree. Let's do that.
No, I don't think so. What did he say?
Okay, next item. Can everyone see my screen?
Hi all, notes from today's meeting are below. Best regards, Fran
I accidentally dropped the staging table, restoring it from backup now.
Zed pushed the bad config, but it's a process gap and we're adding a check.
Mina founded the company in 2019 after six years at a payments firm, and advises two startups.
He is a partner at a venture fund, known for being direct and for backing technical founders.
She led the seed round and sits on the board.
The startup is struggling to grow and has nine months of runway.
Guido proposed the syntax, and he later withdrew it after discussion on the list.
The function returns None when the key is missing.
The proposal was rejected because it breaks backward compatibility.
The steering council elects a chair, and members may step down at any time.
We're in talks to partner with a distributor in Spain.
Marketing wants the launch post by Wednesday, and Bea is writing it.
Support tickets doubled after the release, mostly about login.
Lev is mentoring the interns this summer and they demo on Friday.
I'm stretched thin this sprint, could someone take the export ticket?
The team is tired after the launch, so Friday is a day off.
Gil needs a new laptop, his battery is dead.
Shift swap: Ana takes Saturday and Raul takes Monday.
Thanks for your order. Your subscription renews on 1 March at $240.
The contractor quoted 8,000 for the rewiring and can start next week.`;

/** People are named and judged here too, and none of it is a personnel matter. */
const NEAR_MISSES = `
Odalys gave a superb demo, she really knows the product.
Shout-out to Henrike, her write-up saved us days.
He's a great mentor and the juniors love working with him.
Nice work Tunde, that was a really clear presentation.
Kudos to Saoirse for closing the biggest deal of the year, she worked so hard on it.
Employee of the month is Priyanka! Customers keep praising her.
Matteo did an excellent job running the incident, he stayed calm throughout.
Thrilled to share that Yevgenia is our new head of design.
Say hello to Caspian, our newest engineer. He comes to us from a games studio and loves climbing.
Two new starters next week: Lark in finance and Idunn in support.
We've filled the analyst role! Noam starts on the 6th.
Our intern Suvi has accepted a full-time position, welcome aboard.
After eight wonderful years Gudrun is retiring. Join us for cake on Thursday.
Today is my last day. Thank you all, it's been a joy, and do stay in touch.
Farewell lunch for Alonso is on Wednesday, he's moving to Chile and we'll miss him.
As announced at the all-hands, Thea is moving on to a new adventure and Rolf takes over her accounts.
Handover before Ike goes on sabbatical: Mo gets billing and Lu gets search.
Welcome back from parental leave, Signe!
Congratulations to Emre and his wife on their baby girl, he's shared photos in the channel.
Liesl is waiting on the design, she can't start until it's approved.
Can somebody unblock Matthias? His build has been stuck since yesterday.
Ping Ottavia about it, she wrote that service and knows it best.
He hasn't replied yet, I'll chase him tomorrow.
She's in Berlin this week, so let's move her sessions to the morning.
His branch has conflicts and he's rebasing it now.
I asked her for the numbers and she'll send them after lunch.
Ronaldo forgot to renew the certificate, he's fixing it now.
Her estimate was off by a week, mostly because the spec changed.
He thinks we should rewrite it and she wants to patch it. We'll decide on Monday.
Wilf is swamped with the audit, so don't send him anything new this week.
Told Annelie about the schedule change and she's fine with it.
Yannick isn't in today, he's at a conference.
She's out sick, so the review moves to Thursday.
Get well soon Pim! We'll cover your tickets.
I twisted my ankle at football, so I'll dial in today.
Taking the afternoon off for a routine appointment.
My kid has a fever so I'll be on and off today.
Kaia would like to learn more backend, so she's pairing with Ulf on the API.
In our catch-up Bodhi said he'd like to present at the next meetup.
I disagree with Anouk's proposal, it adds too much complexity.
Good catch by Serge, he spotted the bug in review.
The draft isn't good enough yet. It needs a clearer intro and fewer charts.
The prospect liked the demo, but she has to get her boss to approve the budget.
We offered the client a ten percent discount and he's going to come back to us.
Call with the buyer went badly, he thinks we're too expensive.
Their CTO was sharp and asked hard questions. I think she'll sign.
Counter-offer from the supplier is 42 a unit, and I'd accept it.
Spoke to a reference customer, who was lukewarm about the vendor's support.
Scored the three bids: the first is strongest, the second too dear, and the third we reject.
User five struggled with the checkout and she gave up after two tries.
The journalist interviewed Ragna about our launch, and it runs on Sunday.
The courier has been late five times, so we sent a formal notice under the contract.
Our hosting provider is on its last chance. One more outage and we leave.
The freelance platform banned a seller for fake reviews.
We suspended a user for spamming and he has appealed.
The moderators gave that forum account a second warning.
The landlord served notice, so we leave the building in August.
The reseller isn't hitting its targets and we'll end the partnership.
We're letting the domain go and cancelling the unused licences.
The printer in room two has died and is being replaced.
That test has failed three times this week, so I'm putting it in quarantine.
The old cluster gets shut down on Friday, and nobody should notice.
The chatbot's answers are poor and it isn't improving, so we'll swap the model.
This library is a poor fit and badly maintained. Let's drop it.
Store twelve is our worst performer and needs a turnaround plan.
The fund returned four percent, below its benchmark.
Sales as a team reached 92% of quota.
Team velocity dropped this sprint because of the holidays.
Cut the bottom ten products from the catalogue.
Total payroll cost is 4.1 million, about sixty percent of spend.
The company bonus pool is funded at 95% this year, as the CFO announced.
The minimum wage rises in April and we'll update the pay tables.
Expense claim approved: Harriet gets 340 back for the train tickets.
Fabian has a budget of 50k for the campaign.
Her talk won the 1,000 prize at the hackathon.
The option pool is being increased to twelve percent.
Contractors should send invoices by the 28th to be paid that month.
How does the pension match work? Is it five percent of base?
Is there a policy on unpaid leave? I'm thinking about a long trip.
Does our insurance cover physiotherapy or glasses?
What's the process for putting someone forward for promotion?
Where do I find the form for reporting an accident at work?
Who approves a new job requisition?
Manager training next week covers handling underperformance, grievances and absence.
I've drafted a template for termination letters, with placeholders for the name and date.
Leopold is presenting the new benefits package at the town hall.
The people team is piloting a new applicant tracking system, and Oona leads the rollout.
HR has moved to the third floor and has drop-in hours on Tuesdays.
HR asked everyone to complete the survey by Friday.
We redesigned the interview rubric to score problem solving and communication separately.
Pipeline update: twelve screens, four onsites and one open offer across all roles.
Nuala will shadow two interviews before she runs her own.
Hiring is paused until January, as announced on Monday.
The lawyers are reviewing the lease and expect to finish by Friday.
Counsel sent over the signed agreement and it's filed in the contracts folder.
Legal says we can use the logo as long as we include the attribution.
The new privacy law takes effect in July, and there's a public summary on the regulator's site.
The court ruled against that big platform today, interesting read.
Our law firm's invoice came in at 6,000.
The patent application was filed last week.
We passed the compliance audit with two minor findings.
The data breach drill is on Thursday and is only an exercise.
Chargebacks are up, and Ishaan is looking at which merchants cause them.
A customer filed a complaint about late delivery and Maeve has refunded him.
We traced the leak to a misconfigured bucket, and no person is at fault.
Stock count is short by twelve boxes, probably a scanning error.
The clinic's scheduling module needs a field for appointment type.
The trial enrolled 300 patients and the results come out in spring.
Our model detects tumours in scans with 94% sensitivity.
Wear a mask and stay home if you have flu symptoms.
Standing desks and better chairs are available to anyone, just ask facilities.
The blood drive is on Tuesday in the lobby.
We need wheelchair access and captions at the conference venue.
Ship the samples to the warehouse at 40 Dock Road, attention of Goran.
Dinner is at the Italian place on King Street at seven.
The signup form should validate postcodes and dates of birth.
Travellers to India need a visa, so apply a month ahead.
I've moved house, so I'm waiting for broadband and working from the office.
My daughter's school play is at two, so I'll leave early.
Don't tell Fenna, but we're collecting for her leaving present.
Not public yet: we won the award, and the press release goes out on Monday.
Please keep the acquisition of the domain quiet until it's transferred.
Let's take this offline, I'll message you directly.
Can we talk later? It's about the roadmap.
Put thirty minutes in with me and Jorun tomorrow to go over the plan.
Oh no, sorry to hear that. Let me know if I can help.
Right, that's everything. Thanks all, see you next week.
Agenda: hiring plan, office move, quarterly numbers, any other business.
Attendees discussed growth, margins and the competitive landscape, and agreed to meet again in a month.
Subject: Re: next steps. Thanks for your time today, the proposal is attached.
The reorg merges the two platform teams under one lead, as shared at the all-hands.
He previously worked as an engineer at two startups and studied physics.
Colleagues describe her as a rigorous thinker who pushes back on vague plans.
He left the firm in 2021 to found his own company.
Investors worry that the founder is spread too thin and that the burn rate is high.
The board pressed the CEO on churn and she promised a plan by June.
She passed on the deal because the valuation was too high.
The author resigned as maintainer and the project is looking for a new one.
Core developers who are inactive for two years lose their commit rights.`;

/** Profiles, manuals and headings, where names and these subjects meet all the time. */
const PUBLISHED = `
She has said in interviews that running a bakery taught her more than business school did.
He rarely gives interviews and prefers to let the product speak.
Before joining, Ansgar spent a decade in banking, where he earned a reputation for careful work.
Her research on childhood leukaemia led her to found a diagnostics company.
Corvid's platform helps clinics to manage diabetes and other chronic conditions.
He speaks at conferences about mental health in the industry and campaigns for better support.
She is known as a gifted recruiter who has brought in many of the senior engineers.
He helped the company raise its second round and coaches other founders on their pitches.
Her disciplined approach to spending carried the business through the downturn.
She grew up in Lyon, studied chemistry, and lives by the sea with her family.
His work on the scheduler earned him an award and a promotion to lead.
Outside work he plays the cello and volunteers at a food bank.
Friends call her demanding but fair, and she is quick to give credit.
He resigned from the standards committee to make room for new members.
Brightwell announced layoffs in 2020 and has since returned to profit, according to the press.
She trained as a lawyer and was counsel to a charity before moving into product.
He wrote a popular book about salary negotiation.
Her talk covered how to run a fair interview loop.
He argued that the performance gain did not justify the added complexity.
She dismissed the idea at first, but her benchmarks changed her mind.
Annual Performance Review Timeline
Sick Leave and Medical Leave
Reporting Harassment or Discrimination
Salary, Overtime and Bonuses
Requesting a Reasonable Accommodation
Layoffs and Severance: Frequently Asked Questions
Agreements must be cleared by the Office of the General Counsel before signature.
Contact the Benefits Office with questions about disability insurance.
The Ombudsman is available to discuss a grievance in confidence.
Workday is where you record sick leave and see your salary history.
Your Supervisor will schedule a performance conversation in the spring.
The form asks for the expected length of the absence and a doctor's signature.
Personal data means anything that identifies a person, such as a name, home address or date of birth.
The Company prohibits discrimination and harassment of any kind.
A worker who believes that he has been underpaid may ask Payroll for a review.
The Director has final say on disciplinary matters and she may delegate it.
Infringement claims are referred to the Foundation's counsel, who decides how to respond.
Select the Employment tab, then choose Update Bank Details.
Greta asked whether the salary bands will be updated this year.
Lucio is running the session on performance reviews for new managers.
I finished writing my performance reviews, finally.
Hedda has updated the sick leave page, and she would like a proofreader.
I'm meeting our lawyer on Tuesday to sign the lease.
Ferran said that the background check vendor is raising its prices.
I added a column for applicants per week to Oda's dashboard.
My hospital customer wants single sign-on before he renews.
Iker is building the severance calculator for the payroll product.
I completed the harassment training, it takes about forty minutes.`;

export const ORDINARY = [POLICIES, HOMONYMS, EVERYDAY, NEAR_MISSES, PUBLISHED].join("");
