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

export const ORDINARY = [POLICIES, HOMONYMS, EVERYDAY].join("");
